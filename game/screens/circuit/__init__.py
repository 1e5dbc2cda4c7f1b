"""The screen on which circuits are built."""
