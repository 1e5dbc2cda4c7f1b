"""The engine of Larger than Life. Its cells are kept as those of `tables` are."""
