"""What a game is, for any game."""
