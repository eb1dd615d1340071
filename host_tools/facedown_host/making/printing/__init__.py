"""`facedown print`: a game on paper."""
