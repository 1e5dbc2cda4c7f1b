"""Searching a level's placements, and running Life backwards."""
