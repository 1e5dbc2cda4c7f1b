"""The level that a new author starts from."""

STARTER = """\
# A Gliderworks level. Change it, save it, and:
#   gliderworks level check FILE    lists whatever is wrong
#   gliderworks level solve FILE    finds a cheapest answer; --write stores it below
#   gliderworks play FILE           plays it, and reloads whenever you save
format = 1
title = "Stop the glider"
brief = "Place one block so that nothing at all is left."
hints = [
    "A glider can destroy a block and itself with it.",
    "The glider flies down and to the right. Stand in its way.",
]
size = [16, 16]          # width, height; 0, 0 is the top-left cell
edges = "bounded"        # or torus, cylinder, mobius, klein, cross, sphere
rule = "B3/S23"
generations = 60         # the deadline

# What is on the board. A piece is a stamp, a picture or a rect. Add a [[start]] for each.
[[start]]
cells = '''
.O.
..O
OOO
'''
at = [1, 1]

# Where the player may place. Leave it out to allow the whole board.
[[build]]
rect = [6, 6, 8, 8]      # x, y, width, height

# The most that the player may place.
[tools]
cells = 0
stamps = { block = 1 }

# All goals must hold at once. Kinds: pattern, empty, population, period, protect, avoid.
[[goal]]
kind = "empty"

# Your answer, which proves the level can be won. Its cost is par.
[[solution]]
stamp = "block"
at = [8, 8]
"""
