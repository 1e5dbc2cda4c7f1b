import os
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from game.base.errors import GliderError
from game.base.process_job import ProcessJob
from game.puzzles.solver.clauses import Formula


def dawdle(tell):
    tell(os.getpid())
    time.sleep(600)


def crash(tell):
    os._exit(3)


def lack_sat(tell):
    sys.modules["pysat.card"] = None
    Formula()


def started():
    worker = ProcessJob(dawdle, (), 0, 600)
    while not worker.best and not worker.done:
        worker.wait(0.02)
    return worker


def test_cancelling_ends_the_process_and_keeps_the_best_so_far():
    worker = started()
    assert psutil.pid_exists(worker.best)
    worker.cancel()
    assert not psutil.pid_exists(worker.result())


def test_out_of_time_the_first_result_stands():
    assert ProcessJob(dawdle, (), "first", 0.001).result() == "first"


@pytest.mark.parametrize(
    ("work", "words"), [(crash, "stopped unexpectedly"), (lack_sat, "pip install python-sat")]
)
def test_trouble_is_told_in_one_line(work, words):
    with pytest.raises(GliderError, match=words):
        ProcessJob(work, (), None, 600).result()


def test_the_process_dies_with_its_parent():
    script = "from tests.base.test_process_job import started; print(started().best, flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], cwd=Path(__file__).parents[2], **pipes) as parent:
        child = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
        # The child shares this pipe, so it ends only when the child does.
        assert parent.communicate(timeout=60)[0] == b""
    assert child.pid != parent.pid
