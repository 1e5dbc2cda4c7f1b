"""Rule files for the tests."""

from game.life.tables.files.symmetries import SHAPES

DRIFT = """@RULE Drift
Every cell moves one step east. State 2 fades to 1 as it goes.

@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:none
var a={0,1,2}
var b={a}
var c={a}
var d={a}
var live={1,2}
a,b,c,d,live,1  # C,N,E,S,W,C'
a,b,c,d,0,0

@COLORS
1 255 0 0
2 0 0 255 blue

@NAMES
1 old
2 young
"""
STILL = "@RULE Drift\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n"
"""Another rule of the same name, under which nothing changes."""
PATTERN = "x = 2, y = 1, rule = Drift\nAB!\n"
SPREAD = """@RULE Spread
@TREE
num_states=2
num_neighbors=4
num_nodes=9
1 0 1
1 1 1
2 0 1
2 1 1
3 2 3
3 3 3
4 4 5
4 5 5
5 6 7
"""
"""A cell comes alive beside any other."""


def random_table(rng, neighbourhood, symmetry, states=4):
    """A table with plain, free and bound entries, under which empty space stays empty."""
    lines = ["@RULE Random", "@TABLE", f"n_states:{states}", f"neighborhood:{neighbourhood}"]
    lines.append(f"symmetries:{symmetry}")
    width = len(SHAPES[neighbourhood].offsets) + 1
    free = [f"any{n}" for n in range(width)]
    lines += [f"var {name}={{{','.join(map(str, range(states)))}}}" for name in free]
    for name in "pq":
        lines.append(f"var {name}={{{','.join(map(str, rng.sample(range(states), 2)))}}}")
    lines.append(",".join("0" * (width + 1)))
    for _row in range(25):
        inputs = free[:]
        for place in rng.sample(range(width), rng.randint(2, min(width, 4))):
            inputs[place] = rng.choice(["p", "q", *map(str, range(states))])
        results = [*(word for word in inputs if word in "pq"), str(rng.randrange(states))]
        lines.append(",".join([*inputs, rng.choice(results)]))
    return "\n".join([*lines, ""])


def random_tree(rng, neighbours, states=3, width=4):
    nodes = [[1, *(rng.randrange(states) for _ in range(states))] for _ in range(width)]
    for depth in range(2, neighbours + 2):
        below = range((depth - 2) * width, (depth - 1) * width)
        count = 1 if depth == neighbours + 1 else width
        nodes += [[depth, *(rng.choice(below) for _ in range(states))] for _ in range(count)]
        nodes[-count][1] = below[0]
    nodes[0][1] = 0
    settings = [f"num_states={states}", f"num_neighbors={neighbours}", f"num_nodes={len(nodes)}"]
    return "\n".join(["@RULE Random", "@TREE", *settings, *(" ".join(map(str, node)) for node in nodes), ""])
