"""Drawing 3D Life, with no GPU."""
