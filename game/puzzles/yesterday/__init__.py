"""Yesterday puzzles: given today, find by reasoning alone the generation before it."""
