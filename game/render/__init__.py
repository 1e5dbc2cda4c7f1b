"""Pictures of boards. Uses pygame, and takes no input."""
