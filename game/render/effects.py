"""The optional look of a picture tube."""

from functools import lru_cache

import pygame


@lru_cache(maxsize=2)
def _stripes(size: tuple[int, int]) -> pygame.Surface:
    stripes = pygame.Surface(size)
    stripes.fill((255, 255, 255))
    for y in range(1, size[1], 2):
        stripes.fill((200, 200, 200), (0, y, size[0], 1))
    return stripes


def scanlines(surface: pygame.Surface) -> None:
    surface.blit(_stripes(surface.get_size()), (0, 0), special_flags=pygame.BLEND_RGB_MULT)


def bloom(surface: pygame.Surface) -> None:
    """Let bright cells shine on their surroundings."""
    width, height = surface.get_size()
    small = pygame.transform.smoothscale(surface, (width // 8 + 1, height // 8 + 1))
    small.fill((110, 110, 110), special_flags=pygame.BLEND_RGB_MULT)
    surface.blit(
        pygame.transform.smoothscale(small, (width, height)), (0, 0), special_flags=pygame.BLEND_RGB_ADD
    )
