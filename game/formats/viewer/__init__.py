"""What LifeViewer, the forums' pattern viewer, adds to a file: its triangles and its scripts."""
