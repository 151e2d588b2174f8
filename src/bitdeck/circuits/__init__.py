"""Circuits, terms and truth tables. Like the rules of a game, all of it is pure."""
