"""Golly's macrocell format: a quadtree in which equal squares are written once."""
