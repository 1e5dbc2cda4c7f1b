"""What the screens with a board share: frame, view, tools, palette and transport bar."""
