"""Bots against one another, on the rules that a device runs."""
