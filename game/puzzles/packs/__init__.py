"""Sharing levels: keeping packs, arranging and building them, and handing in and marking their answers."""
