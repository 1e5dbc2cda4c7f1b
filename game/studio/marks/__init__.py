"""What a demo draws over its board: captions, cards, callouts, rulers and goals."""
