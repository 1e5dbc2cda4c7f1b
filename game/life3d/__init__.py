"""Life in three dimensions: rules, the cube, its history, objects and RLE3."""
