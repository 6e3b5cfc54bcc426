"""The last release, taken from this repository's history, against the working tree.

These tests use only our command line and public names, and no helper from another test folder, so
that moving private code never means editing them.
"""
