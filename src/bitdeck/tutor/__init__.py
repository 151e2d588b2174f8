"""Lessons, puzzles, hints, diagnosis and review, for any game that supplies its `Teaching`."""
