"""The page that leads to 3D Life and the breeder."""
