"""The one judge, its kinds of goal, and the bitboard that they read."""
