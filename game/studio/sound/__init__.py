"""What a clip sounds like: the game's tunes, over a narration or music file."""
