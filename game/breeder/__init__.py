"""Patterns bred by a genetic algorithm, beside a random search of equal effort."""
