"""Text and shapes to pixels, either way up, through one routine."""
