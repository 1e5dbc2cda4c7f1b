"""The recorder's memory against a clip's length, and its time against encoding alone.

Run `python benchmarks/recording.py`. The exit status is 1 if a target is missed.
"""

import os
import subprocess
import sys
import tempfile
import time
import wave
from collections.abc import Callable
from pathlib import Path

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

import numpy as np
import psutil

from game.studio.encoding.clip import Clip
from game.studio.encoding.encoders import encoding
from game.studio.files.reading import load_demo, shipped_demos
from game.studio.player import Player
from game.studio.rendering import frames, render
from game.studio.sound.cue_sounds import tunes_of
from game.studio.sound.soundtrack import Soundtrack

SIZE, FPS, SECONDS = (1280, 720), 30, 8
MOST_GROWTH, MOST_RATIO = 1.1, 2.0


def write_music(path: Path, seconds: int) -> None:
    """A steady note in stereo, at a rate that has to be converted."""
    second = (8000 * np.sin(np.arange(44_100) * 440 * 2 * np.pi / 44_100)).astype("<i2").repeat(2).tobytes()
    with wave.open(str(path), "wb") as file:
        file.setparams((2, 2, 44_100, 0, "NONE", ""))
        file.writeframes(second * seconds)


def peak_megabytes(path: Path, seconds: int) -> float:
    """The most memory that the command takes for so long a clip of a board that never rests."""
    flags = ["-o", str(path), "--resolution", "720p", "--fps", str(FPS), "--seconds", str(seconds)]
    if path.suffix == ".mp4":
        write_music(music := path.with_suffix(".wav"), seconds)
        flags += ["--sound", "--audio", str(music)]
    process, peak = psutil.Popen([sys.executable, "-m", "game", "record", "gun-and-eater", *flags]), 0
    while process.poll() is None:
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.05)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, "record")
    return peak / 1e6


def timed(work: Callable[[], None]) -> tuple[float, float]:
    """Seconds on the clock, and of processor time in all threads."""
    clock, processor = time.perf_counter(), time.process_time()
    work()
    return time.perf_counter() - clock, time.process_time() - processor


def ratios(name: str, clip: Clip) -> tuple[float, ...]:
    """A whole render, with sound, against encoding its frames alone: by the clock, and by processor time."""
    demo = load_demo(shipped_demos()[name])
    pictures = list(frames(Player(demo), clip, SECONDS))

    def encode() -> None:
        with encoding(clip) as encoder:
            for pixels in pictures:
                encoder.write(pixels)

    sound = Soundtrack(tunes_of(demo))
    alone, whole = timed(encode), timed(lambda: render(demo, clip.path, SIZE, FPS, SECONDS, soundtrack=sound))
    return tuple(a / b for a, b in zip(whole, alone, strict=True))


def main() -> int:
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        for path in (Path(folder, "clip.mp4"), Path(folder, "clip.gif")):
            for name in shipped_demos():
                clock, processor = ratios(name, Clip(path, SIZE, FPS))
                print(f"{path.suffix} {name:14} render/encode: clock {clock:.2f}, processor {processor:.2f}")
                missed |= processor > MOST_RATIO
            short, long = peak_megabytes(path, 10), peak_megabytes(path, 100)
            print(f"{path.suffix} peak memory: {short:.0f} MB for 10 s, {long:.0f} MB for 100 s")
            missed |= long > MOST_GROWTH * short
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
