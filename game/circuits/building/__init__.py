"""A machine in the making: its edits, the parts in hand, and parts as text."""
