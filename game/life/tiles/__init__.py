"""The compiled engine: every world as 64x64 tiles of bits, of which only the restless are recomputed."""
