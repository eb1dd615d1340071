"""Games and label sets as users write them, read into the model."""
