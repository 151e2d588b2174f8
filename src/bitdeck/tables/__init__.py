"""Live games: seats, turns, bots and storage."""
