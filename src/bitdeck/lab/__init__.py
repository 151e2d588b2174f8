"""Many games at once: bots against each other."""
