"""`normal` rates each legal action by rules of thumb. `hard` adds a `belief` about who the Leads
are and tactics for its role. `hint` gives its choice, with one of the `reasons`. `version1` has
what differs under the first rules.
"""
