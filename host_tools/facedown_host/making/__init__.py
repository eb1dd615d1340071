"""Things to build, print or start from."""
