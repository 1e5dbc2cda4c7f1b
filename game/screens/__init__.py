"""The screens: each wires input to a model and a painter."""
