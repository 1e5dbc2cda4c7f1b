"""From live play to a demo file."""
