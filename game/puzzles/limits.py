"""How large a level may be. The limits keep the judge quick, whoever wrote the file."""

MAX_SIDE = 512
MAX_CELLS = MAX_SIDE * MAX_SIDE
MAX_GENERATIONS = 10_000
MAX_WORK = 200_000_000
"""The board's cells times the generations that a run may take."""
MAX_PIECES = 1000
"""In each of `start`, `build` and `solution`."""
MAX_DRAWN = 1_500_000
"""The live cells of all pieces together."""
MAX_GOALS = 32
MAX_PAR = 10**9
MAX_HINTS = 20
MAX_TITLE = 200
MAX_TEXT = 4000
