"""Prisoner's Trilemma: the one game with decks and hands. Loaded only when it is played."""
