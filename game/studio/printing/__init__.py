"""Stills for paper, black on white, as SVG or PNG."""
