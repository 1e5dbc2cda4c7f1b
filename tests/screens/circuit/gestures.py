"""What a player does on the circuit screen, as real events."""

import pygame

from game.circuits.wiring import End


def cell(point):
    return round(point[0]), round(point[1])


def take(game, name):
    game.keys(str([part.id for part in game.screen.session.parts].index(name) + 1))


def put(game, name, point, *keys):
    """Take a part, hold it at a point, press some keys and click."""
    game.point(cell(point))
    take(game, name)
    game.keys(*keys)
    game.click(cell(point))
    return game.screen.machine[-1]


def wheel(game, where, turns):
    game.point(where)
    game.send(pygame.Event(pygame.MOUSEWHEEL, x=0, y=turns))


def shift(game, down):
    kind, mod = (pygame.KEYDOWN, pygame.KMOD_LSHIFT) if down else (pygame.KEYUP, 0)
    game.send(pygame.Event(kind, key=pygame.K_LSHIFT, mod=mod, scancode=pygame.KSCAN_LSHIFT, unicode=""))


def advice_button(game, outcome):
    return next(spot.id for spot in game.app.inputs.spots if spot.id.endswith(f":{outcome}"))


def last_leg(screen):
    return next(leg for leg in reversed(screen.wiring.legs) if leg.signal.live and leg.end is not End.PART)


def win(game):
    game.keys("enter")
    game.wait(7)
