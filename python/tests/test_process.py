import multiprocessing
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import roamkit

LONG_RUN = """
import roamkit
try:
    roamkit.recover("experiment2", models="gcm,pbi", simulations=100_000)
except KeyboardInterrupt:
    print("interrupted", flush=True)
    input()
"""


def processes_in(folder):
    found = []
    for link in Path("/proc").glob("[0-9]*/cwd"):
        try:
            found += [link] if link.readlink().is_relative_to(folder) else []
        except OSError:
            continue
    return found


@pytest.mark.skipif(sys.platform != "linux", reason="it looks for processes in /proc")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_long_run_shows_progress_and_leaves_nothing_when_stopped(stop, tmp_path):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    # A job in the background of a shell would otherwise ignore the interrupt.
    script = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)" + LONG_RUN
    with subprocess.Popen([sys.executable, "-c", script], env=os.environ | {"TMPDIR": str(tmp_path)}, **pipes) as run:
        assert b"[" in run.stderr.read(40)
        assert processes_in(tmp_path)
        run.send_signal(stop)
        if stop == signal.SIGINT:
            assert run.stdout.readline() == b"interrupted\n"
        else:
            for _ in range(600):
                time.sleep(0.1 * len(processes_in(tmp_path)))
        assert not processes_in(tmp_path)
        assert not list(tmp_path.iterdir())
        run.kill()


def total_nll(trials):
    return roamkit.fit(trials, features=["length", "angle"], models="pbi").fits.nll.sum()


@pytest.mark.filterwarnings("ignore::roamkit.Note", "ignore::DeprecationWarning")
def test_threads_and_forks_each_have_their_own_process(trials):
    expected = total_nll(trials)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.map(total_nll, [trials]) == [expected]
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(total_nll, [trials] * 2)) == [expected] * 2
