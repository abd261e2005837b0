"""Roam as a process that stays warm between calls, and ends with this one."""

import atexit
import contextlib
import json
import os
import shutil
import struct
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any, cast

from ._errors import RoamError

_SECONDS_TO_END = 2

_idle: list["Process"] = []


class Process:
    """Its scratch folder holds data frames and results for the length of one call."""

    def __init__(self) -> None:
        launcher = _launcher()
        self.owner = os.getpid()
        self.scratch = Path(tempfile.mkdtemp(prefix="roamkit-"))
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115 - it lasts as long as the process
        # In a session of its own, so that Ctrl+C at the prompt does not end it.
        self._process = subprocess.Popen(
            [launcher, "bridge", "python"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            cwd=self.scratch,
            start_new_session=True,
        )
        self._in = cast(IO[bytes], self._process.stdin)
        self._out = cast(IO[bytes], self._process.stdout)

    def is_usable(self) -> bool:
        return self.owner == os.getpid() and self._process.poll() is None and self.scratch.is_dir()

    def send(self, request: dict[str, Any]) -> None:
        self._write(json.dumps(request, default=float).encode() + b"\n")

    def send_numbers(self, doubles: bytes) -> None:
        self._write(b"#" + struct.pack("<i", len(doubles) // 8) + doubles)

    def _write(self, message: bytes) -> None:
        # If it has stopped, the next read says why.
        with contextlib.suppress(BrokenPipeError):
            self._in.write(message)
            self._in.flush()

    def receive(self) -> tuple[str, Any]:
        """The kind of its next message, and the content."""
        line = self._out.readline()
        if not line.startswith(b"{"):
            self._errors.seek(0)
            raise RoamError("Roam stopped. " + (line + self._errors.read()).decode(errors="replace").strip())
        [message] = json.loads(line).items()
        return cast(tuple[str, Any], message)

    def clear(self) -> None:
        for each in self.scratch.iterdir():
            if each.is_dir():
                shutil.rmtree(each)
            else:
                each.unlink()

    def close(self) -> None:
        """It ends by itself when its input does. One that came with a fork belongs to the parent."""
        if self.owner != os.getpid():
            return
        for stream in (self._in, self._out, self._errors):
            with contextlib.suppress(OSError):
                stream.close()
        try:
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._process.wait(_SECONDS_TO_END)
        finally:
            self._process.kill()
            self._process.wait()
            shutil.rmtree(self.scratch, ignore_errors=True)

    def release_after_fork(self) -> None:
        """A child that kept the input open would keep Roam from ending with its parent."""
        self._in.close()


@contextlib.contextmanager
def borrowed() -> Iterator[Process]:
    """An idle process or a new one, so that threads each have their own. Any exception ends it, mid-call as it is."""
    warm = _take_idle()
    process = warm or Process()
    try:
        if warm is None:
            # It says its version once it is ready.
            process.receive()
        yield process
        process.clear()
    except BaseException:
        process.close()
        raise
    _idle.append(process)


def _take_idle() -> Process | None:
    with contextlib.suppress(IndexError):
        while not (process := _idle.pop()).is_usable():
            process.close()
        return process
    return None


def _launcher() -> str:
    name = "roam.cmd" if os.name == "nt" else "roam"
    home = Path(os.environ.get("ROAM_HOME") or Path(__file__).parent / "roam").absolute()
    # An unpacked archive has it in bin, and a checkout at the top.
    found = shutil.which(name, path=os.pathsep.join([str(home / "bin"), str(home)]))
    if found is None:
        raise RoamError(f"There is no Roam in {home}. Install the wheel, or set ROAM_HOME to an unpacked archive.")
    _restore_times(home / "lib")
    return found


def _restore_times(jars: Path) -> None:
    """Java ignores its start-up cache unless the jars have the times that they were built with, which pip drops."""
    with contextlib.suppress(OSError):
        for name, seconds in json.loads((jars / "times.json").read_text()).items():
            os.utime(jars / name, (seconds, seconds))


@atexit.register
def _close_all() -> None:
    while _idle:
        _idle.pop().close()


def _forget_all() -> None:
    for each in _idle:
        each.release_after_fork()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_all)
