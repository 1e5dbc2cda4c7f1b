"""Frames to clips and stills."""
