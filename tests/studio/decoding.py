"""Reading clips back, with FFmpeg's decoders."""

import av
import numpy as np
import pygame


def frames_of(path):
    """Each frame as an array indexed [y, x, channel]."""
    with av.open(str(path)) as file:
        return [frame.to_ndarray(format="rgb24") for frame in file.decode(video=0)]


def timing_of(path):
    """When each frame starts, and when the last one ends, in seconds."""
    with av.open(str(path)) as file:
        packets = sorted((p for p in file.demux(video=0) if p.size), key=lambda p: p.pts)
        starts = [float(p.pts * p.time_base) for p in packets]
        return starts, starts[-1] + float(packets[-1].duration * packets[-1].time_base)


def rgb_of(surface):
    return pygame.surfarray.array3d(surface).swapaxes(0, 1)


def lit(frame, theme):
    """Which pixels are nearer to a live cell's colour than to anything dead."""
    colours = np.array(
        [theme.newborn, theme.survivor, theme.background, theme.grid, theme.glow, theme.outside]
    )
    return np.abs(frame[:, :, None].astype(int) - colours).sum(axis=3).argmin(axis=2) < 2
