"""Demo files: reading and writing."""
