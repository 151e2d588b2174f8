"""The games as standard environments. They need the extra `rl`."""
