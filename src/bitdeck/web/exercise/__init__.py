"""The page on which a teacher writes an exercise."""
