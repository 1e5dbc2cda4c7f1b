"""Playing a level as a mouse does, to tell whether it can be won without thought."""
