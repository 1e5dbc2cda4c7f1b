"""Glider mode."""
