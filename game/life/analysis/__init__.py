"""Telling what is on a board: objects, their names and what they do."""
