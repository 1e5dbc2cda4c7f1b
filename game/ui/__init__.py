"""Widgets, actions and their keys, sound, and the window's loop."""
