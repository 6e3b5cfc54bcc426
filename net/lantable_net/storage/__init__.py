"""What this machine keeps on disk. The layers below say what the bytes are.

`paths` names the folders. `files` replaces a file whole or appends to it, and locks it so that one
process at a time uses it. On these, `library` keeps saved tables and replays, and `seats` keeps
what a guest needs to get its seat back after a restart.
"""
