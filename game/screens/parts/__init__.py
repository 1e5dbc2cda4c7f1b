"""The parts that the board screens share: view, tools, palette and bars."""
