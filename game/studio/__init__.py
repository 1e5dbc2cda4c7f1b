"""Demos, and the encoders that turn frames into clips."""
