"""Playing a demo."""
