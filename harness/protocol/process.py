"""A child process that cannot block us, flood us or outlive us."""

import os
import shlex
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from queue import Empty, Queue, SimpleQueue
from typing import IO, Any, Self

from msgspec import Struct

from harness.errors import CannotRun

_MARKER = "HARNESS_PROCESS"  # inherited by every descendant, so that orphans can be found on any system
_CHUNK = 2**16
_LOG_BYTES = 4000
_GRACE = 1.0


class Command(Struct, frozen=True):
    words: Sequence[str]
    folder: Path = Path()
    environment: Mapping[str, str] = {}

    def __str__(self) -> str:
        return shell_line(self.words)


def shell_line(words: Sequence[str]) -> str:
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


class TooLong(Exception):
    """A line is past its limit."""


class Process:
    """Threads feed its input and drain its output, so that every wait has a deadline."""

    def __init__(self, command: Command, *, merge_output: bool = False) -> None:
        self._marker = f"{_MARKER}_{os.urandom(8).hex().upper()}"
        self._child = _spawn(command, self._marker, merge_output)
        self._outgoing: SimpleQueue[bytes | None] = SimpleQueue()
        self._incoming: Queue[bytes] = Queue(maxsize=256)
        self._buffer, self._searched = bytearray(), 0
        self._log = b""
        self._ended = self._killed = False
        threading.Thread(target=self._feed, args=[self._child.stdin], daemon=True).start()
        threading.Thread(target=self._drain, args=[self._child.stdout], daemon=True).start()
        self._logger = threading.Thread(target=self._keep_log, args=[self._child.stderr], daemon=True)
        self._logger.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    @property
    def log(self) -> str:
        """The tail of stderr."""
        return self._log.decode(errors="replace").strip()

    def write(self, data: bytes) -> None:
        self._outgoing.put(data)

    def end_input(self) -> None:
        self._outgoing.put(None)

    def read_line(self, deadline: float, limit: int) -> bytes | None:
        """The next line, or None at the end of the output. Raises TimeoutError or TooLong."""
        while (end := self._buffer.find(b"\n", self._searched)) < 0 and len(self._buffer) <= limit:
            self._searched = len(self._buffer)
            if self._ended and not self._buffer:
                return None
            self._buffer += b"\n" if self._ended else self._next_chunk(deadline)
        if not 0 <= end <= limit:
            raise TooLong
        line = bytes(self._buffer[:end])
        del self._buffer[: end + 1]
        self._searched = 0
        return line

    def _next_chunk(self, deadline: float) -> bytes:
        exited = False
        while (remaining := deadline - time.monotonic()) > 0:
            try:
                chunk = self._incoming.get(timeout=min(remaining, _GRACE / 4))
            except Empty:
                if not exited:
                    exited = self._child.poll() is not None
                    continue
                chunk = b""  # the process is gone, but a child of it holds the pipe open
            self._ended = not chunk
            return chunk
        raise TimeoutError

    def exit_status(self, patience: float = _GRACE) -> int | None:
        """None if it is still running after `patience` seconds."""
        with suppress(subprocess.TimeoutExpired):
            self._child.wait(patience)
        return self._child.returncode

    def kill(self) -> list[str]:
        """End it and all that it started. Returns the names of those others."""
        if self._killed:
            return []
        self._killed = True
        others = _kill_family(self._child, self._marker)
        self._child.wait()
        self.end_input()
        with suppress(Empty):
            while True:
                self._incoming.get_nowait()
        self._logger.join(_GRACE)
        return others

    def _feed(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while (data := self._outgoing.get()) is not None:
                rest = memoryview(data)
                while rest:
                    rest = rest[pipe.write(rest) :]

    def _drain(self, pipe: IO[bytes]) -> None:
        with pipe:
            while (chunk := pipe.read(_CHUNK)) and not self._killed:
                self._incoming.put(chunk)
        self._incoming.put(b"")

    def _keep_log(self, pipe: IO[bytes] | None) -> None:
        if pipe:
            with pipe:
                while chunk := pipe.read(_CHUNK):
                    self._log = (self._log + chunk)[-_LOG_BYTES:]


def _spawn(command: Command, marker: str, merge_output: bool) -> "subprocess.Popen[bytes]":
    environment = {**os.environ, **command.environment, marker: "1"}
    program, *arguments = (sys.executable if word == "{python}" else word for word in command.words)
    if not command.folder.is_dir():
        raise CannotRun(f"The folder {command.folder} does not exist.")
    try:
        # A program with a folder in its name is relative to the port's folder, on every system.
        located = str(command.folder.absolute() / program) if Path(program).name != program else program
        return subprocess.Popen(
            [shutil.which(located, path=environment.get("PATH")) or located, *arguments],
            cwd=command.folder,
            env=environment,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT if merge_output else subprocess.PIPE,
        )
    except FileNotFoundError as error:
        raise CannotRun(f"There is no such command: {program}. Install or build it, or correct its path.") from error
    except (OSError, ValueError) as error:
        raise CannotRun(f"Cannot start {program}: {getattr(error, 'strerror', error)}.") from error


def _kill_family(child: "subprocess.Popen[bytes]", marker: str) -> list[str]:
    import psutil  # here, it loads while the port is already at work

    family: list[Any] = []
    if child.poll() is None:
        with suppress(psutil.Error):
            family = psutil.Process(child.pid).children(recursive=True)
    child.kill()
    names: dict[int, str] = {}
    while True:  # again, in case one of them started another meanwhile
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                if process.pid != child.pid and marker in process.environ():
                    family.append(process)
        fresh = [process for process in family if process.pid not in names]
        if not fresh:
            return [name for name in names.values() if name]
        for process in fresh:
            names[process.pid] = ""
            with suppress(psutil.Error):
                names[process.pid] = process.name()
                process.kill()


def run_to_end(command: Command, timeout: float, limit: int, *, merge_output: bool = False) -> tuple[int, str, str]:
    """The exit status, the last `limit` bytes of the output, and the tail of stderr."""
    deadline, output = time.monotonic() + timeout, bytearray()
    with Process(command, merge_output=merge_output) as process:
        process.end_input()
        try:
            while (line := process.read_line(deadline, limit)) is not None:
                output += line + b"\n"
                del output[:-limit]
            status = process.exit_status(max(deadline - time.monotonic(), 0))
        except TimeoutError:
            status = None
        except TooLong:
            raise CannotRun(f"`{command}` wrote a line of more than {limit // 2**20} MiB.") from None
    if status is None:
        raise CannotRun(f"`{command}` did not finish within {timeout:g} s.")
    return status, output.decode(errors="replace"), process.log
