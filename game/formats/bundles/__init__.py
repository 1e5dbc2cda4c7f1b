"""Patterns that come together with their rule: in one zip, or in one text."""
