"""Gliderworks: Conway's Life as a game."""

__version__ = "1.0.0"
