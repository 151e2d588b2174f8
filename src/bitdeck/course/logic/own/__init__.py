"""A teacher's own exercises: what they hold, their benches and their paper."""
