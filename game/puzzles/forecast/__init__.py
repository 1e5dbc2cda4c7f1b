"""What a run will do, told as flights and collisions."""
