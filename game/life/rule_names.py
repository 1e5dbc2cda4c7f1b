"""The names by which rules are commonly known. Where Golly's help and LifeViewer differ, Golly's stands."""

import re
from difflib import SequenceMatcher, get_close_matches

LIFE_LIKE = {
    "2x2": "B36/S125",
    "34 Life": "B34/S34",
    "Amoeba": "B357/S1358",
    "Anneal": "B4678/S35678",
    "Assimilation": "B345/S4567",
    "Bacteria": "B34/S456",
    "Coagulations": "B378/S235678",
    "Coral": "B3/S45678",
    "Corrosion of Conformity": "B3/S124",
    "Day & Night": "B3678/S34678",
    "Diamoeba": "B35678/S5678",
    "DotLife": "B3/S023",
    "DrighLife": "B367/S23",
    "DryLife": "B37/S23",
    "EightLife": "B3/S238",
    "Electrified Maze": "B45/S12345",
    "Flock": "B3/S12",
    "Fredkin": "B1357/S02468",
    "Gems": "B3457/S4568",
    "Geology": "B3578/S24678",
    "Gnarl": "B1/S1",
    "Grounded Life": "B35/S23",
    "H-trees": "B1/S012345678",
    "HighFlock": "B36/S12",
    "HighLife": "B36/S23",
    "Holstein": "B35678/S4678",
    "HoneyLife": "B38/S238",
    "Iceballs": "B25678/S5678",
    "Immigration": "Immigration",
    "IronLife": "B36/S238",
    "Life": "B3/S23",
    "Life without Death": "B3/S012345678",
    "Live Free or Die": "B2/S0",
    "LongLife": "B345/S5",
    "LowDeath": "B368/S238",
    "LowLife": "B3/S13",
    "Maze": "B3/S12345",
    "Maze with Mice": "B37/S12345",
    "Mazectric": "B3/S1234",
    "Mazectric with Mice": "B37/S1234",
    "Morley": "B368/S245",
    "Pedestrian Life": "B38/S23",
    "Plow World": "B378/S012345678",
    "Pseudo Life": "B357/S238",
    "Replicator": "B1357/S1357",
    "Seeds": "B2/S",
    "Serviettes": "B234/S",
    "Slow Blob": "B367/S125678",
    "SnowLife": "B3/S1237",
    "Stains": "B3678/S235678",
    "Star Trek": "B3/S0248",
    "Vote": "B5678/S45678",
    "Walled Cities": "B45678/S2345",
}
ARRANGED = {
    "aLife": "B3/S234iw",
    "Goat Flock": "B2in3/S123a",
    "Just Friends": "B2-a/S12",
    "klife": "B34n/S23",
    "LeapLife": "B2n3/S23-q",
    "Omosso": "B2k3acijr4ijqy6i7c/S2aek3ijnqr4it5n",
    "Salad": "B2i34c/S2-i3",
    "SlugWorld": "B2e3ai4arw5678/S3-an4ar5i678",
    "Snowflakes": "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e",
    "tDryLife": "B37/S2-i34q",
    "tHighLife": "B36/S2-i34q",
    "tlife": "B3/S2-i34q",
    "Wild Seas": "B2c3-cekq4ikt5i8/S2-in3-acky4aijry5eiky6i",
}
GENERATIONS = {
    "Banners": "2367/3457/5",
    "BelZhab": "23/23/8",
    "Bloomerang": "234/34678/24",
    "Bombers": "345/24/25",
    "Brain 6": "6/246/3",
    "Brian's Brain": "/2/3",
    "Burst": "0235678/3468/9",
    "Caterpillars": "124567/378/4",
    "Cooties": "23/2/8",
    "Faders": "2/2/25",
    "Fireworks": "2/13/21",
    "Frogs": "12/34/3",
    "Frozen Spirals": "356/23/6",
    "Lava": "12345/45678/8",
    "Lines": "012345/458/3",
    "Meteor Guns": "01245678/3/8",
    "Nova": "45678/2478/25",
    "Prairie on Fire": "345/34/6",
    "RainZha": "2/23/8",
    "Spirals": "2/234/5",
    "Star Wars": "345/2/4",
    "Sticks": "3456/2/6",
    "Swirl": "23/34/8",
    "Transers": "345/26/5",
    "Wanderers": "345/34678/5",
    "Worms": "3467/25/6",
    "Xtasy": "1456/2356/16",
}
OTHER_NEIGHBOURS = {
    "Hexagonal Life": "B2/S34H",
    "HighHexLife": "B25/S34H",
    "Parity": "B13/S13V",
    "Replicator Hex": "B135/S135H",
}
B0 = {
    "AntiLife": "B0123478/S01234678",
    "Invertamaze": "B028/S0124",
    "Neon Blobs": "B08/S4",
}
LARGER = {
    "Bugs": "R5,C0,M1,S34..58,B34..45,NM",
    "Bugsmovie": "R10,C0,M1,S123..212,B123..170,NM",
    "Globe": "R8,C0,M0,S163..223,B74..252,NM",
    "Majority": "R4,C0,M1,S41..81,B41..81,NM",
    "Majorly": "R7,C0,M1,S113..225,B113..225,NM",
    "ModernArt": "R10,C255,M1,S2..3,B3..3,NM",
    "Soldier Bugs": "R7,C0,M1,S65..114,B65..95,NM",
    "Waffle": "R7,C0,M1,S100..200,B75..170,NM",
}
_OTHER_NAMES = {
    "Bosco": "Bugs",
    "Bosco's Rule": "Bugs",
    "Conway": "Life",
    "Conway's Game of Life": "Life",
    "Conway's Life": "Life",
    "Day and Night": "Day & Night",
    "Flakes": "Life without Death",
    "Game of Life": "Life",
    "Move": "Morley",
    "Persian Rug": "Serviettes",
    "Pulsar Life": "EightLife",
    "Replicator 2": "Fredkin",
}

NAMES = LIFE_LIKE | ARRANGED | GENERATIONS | OTHER_NEIGHBOURS | B0 | LARGER
NAMES |= {other: NAMES[name] for other, name in _OTHER_NAMES.items()}


def _key(name: str) -> str:
    return re.sub(r"[\s&'’_-]", "", name.lower())


_BY_KEY = {_key(name): name for name in NAMES}


def spelling_of(text: str) -> str:
    """The spelling of the rule with this name; any other text as it is."""
    return NAMES.get(_BY_KEY.get(_key(text), ""), text)


def is_classic(text: str) -> bool:
    """Whether stored boards and levels may rely on this name, so that no file of the player's changes it."""
    classics = "Life", "HighLife", "Seeds", "Day & Night", "Maze", "Brian's Brain", "Star Wars"
    return spelling_of(text) in (NAMES[name] for name in classics)


def misspelt_name(text: str) -> str | None:
    """The name that this text is most likely a misspelling of."""
    key = _key(text[:80])
    near = get_close_matches(key, _BY_KEY, n=5, cutoff=0.7)
    return next((_BY_KEY[known] for known in near if _is_slip(key, known)), None)


def _is_slip(typed: str, known: str) -> bool:
    """One letter wrong, missing, extra or out of turn, or two left out of a long name.

    Not the first, and not a number: that is how rules are named after others, as in klife or Maze2.
    """
    if typed[:1] != known[0] or re.findall(r"\d", typed) != re.findall(r"\d", known):
        return False
    if len(typed) < len(known) and SequenceMatcher(None, typed, known).ratio() > 0.85:
        return True
    while typed and known and typed[0] == known[0]:
        typed, known = typed[1:], known[1:]
    return known[1:] in (typed, typed[1:]) or known in (typed[1:], typed[1::-1] + typed[2:])
