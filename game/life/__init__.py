"""The engine: patterns, rules, worlds and the boards that run them."""
