"""Circuits: machines of Life parts, with gliders for signals."""
