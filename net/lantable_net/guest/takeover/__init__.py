"""A guest's part in carrying on without a lost host.

`Standby` has the `HeldCopy` of the save. It either answers another laptop's offer or makes its own,
a `Candidacy`. `offers` holds what the laptops say to each other.
"""
