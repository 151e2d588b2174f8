"""Writing a bot in the browser."""
