"""A port in a child process: greeted, asked, restarted after a fault, and always cleaned up."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Self

import msgspec
from msgspec import Raw

from harness.errors import CannotRun
from harness.protocol.messages import LARGEST_REPLY, VERSION, Hello, Reply, Request, parse_reply
from harness.protocol.process import Command, Process, TooLong

START_TIMEOUT = 30.0
REPLY_TIMEOUT = 10.0

_MOST_FAULTS = 10
_MOST_OF_A_KIND: dict[str, int] = {"hang": 3, "oversized": 3, "no-flush": 1}
_MOST_NOISE_LINES = 100_000
_HELLO = Request("hello", Raw(b'{"protocol":%d}' % VERSION))


class ProcessPort:
    """Use it in a `with` block. The process starts at once, so that the caller can prepare meanwhile."""

    def __init__(self, command: Command, start_timeout: float = START_TIMEOUT, reply_timeout: float = REPLY_TIMEOUT):
        self._command, self._start_timeout, self._reply_timeout = command, start_timeout, reply_timeout
        self._faults: Counter[str] = Counter()
        self._hello: Hello | None = None
        self._last_id = 0
        self.most_faults = _MOST_FAULTS
        self.stopped = ""  # why no more requests are sent
        self.notes: list[str] = []  # misconduct that changes no answer
        self._process = self._start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        with self._process:
            if error_type is None and self._hello and not self.stopped:
                self._part()

    @property
    def log(self) -> str:
        return self._process.log

    def hello(self) -> Hello:
        self._hello = self._hello or self._await_hello()
        return self._hello

    def replies(self, requests: Sequence[Request]) -> Iterator[Reply]:
        """All requests are written ahead. A fault costs the request that was due; a new process gets the rest."""
        done = 0
        while done < len(requests) and not self.stopped:
            self.hello()
            numbered = list(enumerate(requests[done:], self._last_id + 1))
            self._last_id += len(numbered)
            self._process.write(b"".join([request.line(request_id) for request_id, request in numbered]))
            for request_id, request in numbered:
                reply = self._next_reply(request_id, request.reply_limit)
                done += 1
                if reply.is_fault:
                    yield self._recover(reply)
                    break
                yield reply

    def _start(self) -> Process:
        process = Process(self._command)
        process.write(_HELLO.line(0))
        return process

    def _await_hello(self) -> Hello:
        deadline = time.monotonic() + self._start_timeout
        noise = ""
        for _ in range(_MOST_NOISE_LINES):
            line = self._next_line(deadline, self._start_timeout, LARGEST_REPLY)
            if isinstance(line, Reply):
                advice = " If it is only slow to start, raise start_timeout." if line.kind == "hang" else ""
                raise self._failure(f"Before answering hello, the port {line.text}.{advice}{noise}")
            # Build tools write lines of their own, not always ended; some runtimes write a byte-order mark.
            reply = parse_reply(line[max(line.find(b"{"), 0) :], 0)
            if reply.kind == "result":
                return self._read_hello(reply)
            if not reply.is_fault or line.strip() == _HELLO.line(0).strip():
                raise self._failure(f"The port did not answer hello with a result: {reply.text}")
            noise = f" Last, it {reply.text}" if line.strip() else noise
        raise self._failure(f"The port flooded stdout with {_MOST_NOISE_LINES:,} lines and never answered hello.")

    def _read_hello(self, reply: Reply) -> Hello:
        try:
            hello = msgspec.json.decode(reply.result, type=Hello)
        except (ValueError, RecursionError) as error:
            raise self._failure(f"The port's hello reply is malformed: {error}.") from error
        if hello.protocol != VERSION:
            raise self._failure(f"The port speaks protocol {hello.protocol:g}; this harness speaks {VERSION}.")
        return hello

    def _failure(self, message: str) -> CannotRun:
        self._process.kill()
        return CannotRun(message + (f"\nIts stderr ends:\n{self.log}" if self.log else ""))

    def _next_reply(self, request_id: int, limit: int) -> Reply:
        deadline = time.monotonic() + self._reply_timeout
        while isinstance(line := self._next_line(deadline, self._reply_timeout, limit), bytes):
            if line.strip():
                return parse_reply(line, request_id)
        return line

    def _next_line(self, deadline: float, timeout: float, limit: int) -> bytes | Reply:
        try:
            line = self._process.read_line(deadline, limit)
        except TooLong:
            return Reply("oversized", text=f"wrote a line past the limit of {limit // 2**20} MiB")
        except TimeoutError:
            if self._answers_at_end_of_input():
                return Reply("no-flush", text="replied only when its input ended: flush stdout after every reply")
            return Reply("hang", text=f"did not reply within {timeout:g} s")
        return Reply("crash", text=self._ending()) if line is None else line

    def _ending(self) -> str:
        status = self._process.exit_status()
        if status is None:
            return "closed its stdout"
        return f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"

    def _answers_at_end_of_input(self) -> bool:
        return any(line.lstrip().startswith(b"{") for line in self._last_words() or ())

    def _last_words(self) -> list[bytes] | None:
        """End the input. The first lines that follow, or None if the output does not end soon."""
        self._process.end_input()
        deadline, lines = time.monotonic() + 2, list[bytes]()
        with suppress(TimeoutError, TooLong):
            while (line := self._process.read_line(deadline, LARGEST_REPLY)) is not None:
                if len(lines) < 100:
                    lines.append(line[:200])
            return lines
        return None

    def _recover(self, fault: Reply) -> Reply:
        self._process.kill()
        fault = msgspec.structs.replace(fault, log=self.log)
        self._faults[fault.kind] += 1
        if self._faults.total() >= self.most_faults or self._faults[fault.kind] == _MOST_OF_A_KIND.get(fault.kind):
            self.stopped = "faults: " + ", ".join(f"{count} x {kind}" for kind, count in self._faults.items())
            return fault
        try:
            self._process = self._start()
            self._await_hello()
        except CannotRun as error:
            self.stopped = f"a restart that failed. {error}"
        return fault

    def _part(self) -> None:
        lines = self._last_words()
        status = None if lines is None else self._process.exit_status()
        if status is None:
            self.notes.append("The port did not exit when its input ended, and was killed.")
        elif status:
            self.notes.append(f"After its last reply, the port {self._ending()}.")
        if any(line.lstrip().startswith(b"{") for line in lines or ()):
            self.notes.append("The port wrote more replies than there were requests.")
        if children := self._process.kill():
            self.notes.append(f"The port left child processes behind, now killed: {', '.join(sorted(set(children)))}.")
