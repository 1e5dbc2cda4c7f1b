"""Judging a machine by plain Life: the very pattern that `level export` writes is what runs."""
