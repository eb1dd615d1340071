"""A game as the host holds it, whatever file it came from."""
