"""Label sets: new words for a game, over the same numbers."""
