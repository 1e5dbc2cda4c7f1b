"""Reading clips back, with FFmpeg's decoders."""

import av
import numpy as np
import pygame


def frames_of(path):
    """Each frame as an array indexed [y, x, channel]."""
    with av.open(str(path)) as file:
        # PyAV 15 heeds a video's matrix only when asked to change it.
        matrix = {"src_colorspace": "ITU709", "dst_colorspace": "ITU601"} if "mp4" in file.format.name else {}
        return [frame.to_ndarray(format="rgb24", **matrix) for frame in file.decode(video=0)]


def timing_of(path):
    """When each frame starts, and when the last one ends, in seconds."""
    with av.open(str(path)) as file:
        packets = sorted((p for p in file.demux(video=0) if p.size), key=lambda p: p.pts)
        starts = [float(p.pts * p.time_base) for p in packets]
        return starts, starts[-1] + float(packets[-1].duration * packets[-1].time_base)


def sound_of(path):
    """The left channel at 48,000 samples a second, from the moment of the first picture."""
    with av.open(str(path)) as file:
        video = file.streams.video[0]
        start, frames = float(video.start_time * video.time_base), list(file.decode(audio=0))
        late = round((frames[0].time - start) * 48_000)
        samples = np.concatenate([frame.to_ndarray()[0] for frame in frames])
        return np.pad(samples, (max(0, late), 0))[max(0, -late) :]


def onsets(samples):
    """The seconds at which a sound begins after a tenth of a second of quiet."""
    loud = np.flatnonzero(np.abs(samples) > 0.03)
    return (loud[np.diff(loud, prepend=-48_000) > 4800] / 48_000).tolist()


def rgb_of(surface):
    return pygame.surfarray.array3d(surface).swapaxes(0, 1)


def lit(frame, theme):
    """Which pixels are nearer to a live cell's colour than to anything dead."""
    colours = np.array(
        [theme.newborn, theme.survivor, theme.background, theme.grid, theme.glow, theme.outside]
    )
    return np.abs(frame[:, :, None].astype(int) - colours).sum(axis=3).argmin(axis=2) < 2
