"""Level files: reading, writing, and the one that a new author starts from."""
