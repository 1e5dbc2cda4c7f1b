"""What the player is offered and has earned: chapters, progress, cards and endless puzzles."""
