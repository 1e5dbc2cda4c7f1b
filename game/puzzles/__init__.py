"""Levels: their format, the judge, the solver and the player's progress."""
