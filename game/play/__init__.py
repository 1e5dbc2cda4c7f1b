"""The sandbox's model: edits, undo, the timeline and the stamp library."""
