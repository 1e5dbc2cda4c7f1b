"""Clips and screenshots of the window."""

import av
import pygame
import pytest

from tests.studio.decoding import onsets, sound_of


def test_a_recording_plays_at_true_speed_without_the_mark_even_after_quitting(game, home):
    game.click("settings")
    plain = pygame.image.tobytes(game.app.surface, "RGB")
    game.app.change_settings(gif=True)
    game.keys("f9")
    game.wait(2, frame=1)
    assert pygame.image.tobytes(game.app.surface, "RGB") != plain
    game.app.finish()
    (clip,) = (home / "clips").iterdir()
    with av.open(str(clip)) as video:
        frames = list(video.decode(video=0))
        assert video.duration / av.time_base == pytest.approx(2, abs=0.1)
    assert frames[-1].to_ndarray(format="rgb24").tobytes() == plain


def test_a_clip_carries_the_sound_once_that_is_chosen_even_when_muted(game, home):
    game.app.change_settings(muted=True)
    game.keys("shift+h")
    game.click("clip_sound")
    game.keys("esc", "f9")
    game.wait(0.5, frame=0.5)
    game.click("settings")
    game.wait(0.3, frame=0.3)
    game.app.finish()
    (clip,) = (home / "clips").iterdir()
    assert onsets(sound_of(clip)) == pytest.approx([0.5], abs=0.01)


def test_screenshots_never_overwrite(game, home):
    game.keys("f12", "f12")
    assert [pygame.image.load(path).size for path in (home / "clips").iterdir()] == [(1280, 720)] * 2
