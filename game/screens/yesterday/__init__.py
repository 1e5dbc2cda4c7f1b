"""The screen of a Yesterday puzzle."""
