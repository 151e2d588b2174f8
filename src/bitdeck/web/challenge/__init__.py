"""Challenging a friend, and two games side by side. See docs/playing.md."""
