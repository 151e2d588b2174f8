"""Counting, gates, circuits and adding: what is learned at a bench, away from the games' tables."""

# The course's public names are the games': its half adder is `/learn/digitalo/half`, and `digitalo.half` in a
# learner's progress. This says which part's `SUBJECT` is found under which name.
PARTS = {"digitalo": "bitdeck.course.logic", "binary": "bitdeck.course.numbers"}
