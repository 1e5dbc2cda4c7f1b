"""The `@TREE` section: three settings, then a node a line, each after those that it leads to."""

import re

import numpy as np

from game.base.errors import GliderError
from game.base.i18n import _
from game.life.neighbourhood import Neighbourhood
from game.life.rule import MAX_STATES
from game.life.tables.files import sections
from game.life.tables.files.sections import MAX_LINES, RuleLine, RuleSection
from game.life.tables.tree import Tree

_SETTING = re.compile(r"(num_[a-z]+)\s*=\s*(\S*)")
_NODE = re.compile(r"[0-9]{1,9}+(?:\s++[0-9]{1,9}+)*+")
_SETTINGS = {"num_states": (2, MAX_STATES), "num_neighbors": (4, 8), "num_nodes": (1, MAX_LINES)}
_CROSS = ((0, -1), (-1, 0), (1, 0), (0, 1), (0, 0))
_SHAPES = {
    4: (Neighbourhood.VON_NEUMANN, _CROSS),
    8: (Neighbourhood.MOORE, ((-1, -1), (1, -1), (-1, 1), (1, 1), *_CROSS)),
}


def read_tree(section: RuleSection) -> tuple[Tree, Neighbourhood]:
    settings, lines = {}, []
    for line in section.lines:
        found = _SETTING.fullmatch(line.text)
        if found and found[1] in _SETTINGS:
            settings[found[1]] = sections.read_number(found[2], found[1], *_SETTINGS[found[1]], line)
            if settings.get("num_neighbors", 4) not in _SHAPES:
                raise GliderError(_("num_neighbors is 4 or 8"), line=line.number)
        else:
            lines.append(line)
    for name in _SETTINGS:
        if name not in settings:
            raise sections.not_given(name, f"{name}=4", lines[0] if lines else section.heading)
    neighbourhood, offsets = _SHAPES[settings["num_neighbors"]]
    nodes, depths = _nodes(lines, settings["num_states"], len(offsets))
    last = section.lines[-1]
    if len(nodes) != settings["num_nodes"]:
        message = _("num_nodes is {n:,}, but the tree has {count:,}; is the file cut short?")
        raise GliderError(message.format(n=settings["num_nodes"], count=len(nodes)), line=last.number)
    if depths[-1] != len(offsets):
        message = _("the last node must be the root, of depth {n}").format(n=len(offsets))
        raise GliderError(message, line=last.number)
    node = len(nodes) - 1
    while depths[node] > 1:
        node = nodes[node][0]
    if nodes[node][0]:
        raise sections.fills_space(lines[node])
    return Tree(offsets, np.array(nodes, np.uint32)), neighbourhood


def _nodes(lines: list[RuleLine], states: int, deepest: int) -> tuple[list[list[int]], list[int]]:
    """Each node's branches, and its depth."""
    nodes: list[list[int]] = []
    depths: list[int] = []
    for line in lines:
        words = line.text.split(maxsplit=states + 1)
        if len(words) != states + 1 or not _NODE.fullmatch(line.text):
            message = _("a node is {n} numbers: its depth, and a branch for each state").format(n=states + 1)
            raise GliderError(message, line=line.number)
        depth = sections.read_number(words[0], _("a node's depth"), 1, deepest, line)
        branches = list(map(int, words[1:]))
        if depth == 1 and max(branches) >= states:
            raise sections.no_such_state(max(branches), states, line)
        if depth > 1 and any(branch >= len(nodes) or depths[branch] != depth - 1 for branch in set(branches)):
            message = _("each branch must be an earlier node of depth {n}").format(n=depth - 1)
            raise GliderError(message, line=line.number)
        nodes.append(branches)
        depths.append(depth)
    return nodes, depths
