"""`gliderworks level`: one module an action, each with `configure(parser)` and `run(args) -> status`."""

import argparse
from importlib import import_module

ACTIONS = {
    "new": "write a commented starter level",
    "check": "check level files, or folders of them",
    "solve": "find a cheapest solution, or prove that there is none",
    "generate": "write a new puzzle of a given kind, difficulty and seed",
    "export": "write one case of a circuit as a plain pattern",
}


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)
    for name, summary in ACTIONS.items():
        import_module(f"{__name__}.{name}").configure(actions.add_parser(name, help=summary))


def run(args: argparse.Namespace) -> int:
    status: int = import_module(f"{__name__}.{args.action}").run(args)
    return status
