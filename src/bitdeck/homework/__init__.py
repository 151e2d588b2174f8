"""Homework: what a teacher asks for, how far a pupil has come, and what comes back."""
