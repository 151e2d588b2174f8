"""A deal that a link names, and a game on it that is checked by replaying it.

See docs/reference/formats.md.
"""
