"""The screen of 3D Life."""
