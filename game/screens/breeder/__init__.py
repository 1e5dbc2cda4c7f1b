"""The breeder: a genetic algorithm to watch and to steer."""
