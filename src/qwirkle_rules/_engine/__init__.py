"""The rules as pure functions. No code here asks which game it is running.

The three jobs are in `moves`, `scoring` and `endings`, and `table` has the order of a turn. Other
packages may import only the two doors, `restoring` and `searching`.
"""
