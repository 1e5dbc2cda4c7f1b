"""Rules of many states: their tables and trees, and the boards that keep a byte a cell to run them."""
