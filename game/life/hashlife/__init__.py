"""HashLife: a quadtree in which each distinct square is stored, and run, only once."""
