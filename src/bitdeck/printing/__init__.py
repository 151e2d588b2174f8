"""Decks and worksheets as PDF, drawn by the same code as the screen and set by typst."""
