"""The teacher's table of hand-ins, and a class round."""
