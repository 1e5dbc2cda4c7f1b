"""How large a circuit level may be. The limits keep the judge quick, whoever wrote the file."""

MAX_PORTS = 8
"""Inputs, and as many outputs."""
MAX_PORT_NAME = 16
MAX_DELAY = 2400
"""Generations by which an input may start late."""
MAX_CASES = 64
MAX_BITS = 256
"""In one tape."""
MAX_TICKS = 2048
"""The lengths of all cases together."""
MAX_PARTS = 200
"""In one machine, counting those inside solved machines."""
MAX_PRICE = 100_000
MAX_OBSTACLES = 64
MAX_MACHINES = 8
"""Further author's machines, and as many blueprints."""
MAX_SETTLING = 200
"""Ticks within which a board must repeat, once it is switched on or its last bit is in."""
