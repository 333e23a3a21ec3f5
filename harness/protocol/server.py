"""The port's side of the protocol: a loop that answers requests with Python functions."""

import os
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec import Struct

from harness.protocol.messages import VERSION, Hello, Reply, Request, parse_reply
from harness.wire import to_wire

LARGEST_REQUEST = 256 * 2**20


class _Call(Struct):
    id: int
    op: str
    args: dict[str, Any] = {}


@dataclass(frozen=True)
class Engine:
    """Handlers take a request's arguments as JSON data. An exception among `rejections` means invalid input."""

    name: str
    handlers: Mapping[str, Callable[[dict[str, Any]], Any]]
    generators: Sequence[str]
    rejections: tuple[type[BaseException], ...]

    def hello(self) -> Hello:
        return Hello(VERSION, list(self.handlers), self.name, list(self.generators))

    def replies(self, requests: Sequence[Request]) -> Iterator[Reply]:
        """An engine is also a port, within this process."""
        return (parse_reply(self.respond(request.line(1)), 1) for request in requests)

    def respond(self, line: bytes) -> bytes:
        try:
            call = msgspec.json.decode(line, type=_Call)
        except (ValueError, RecursionError) as error:
            return _line({"id": None, "error": f"not a request: {error}"})
        try:
            if call.op == "hello":
                return _line({"id": call.id, "result": self.hello()})
            if call.op not in self.handlers:
                return _line({"id": call.id, "error": f"unknown operation {call.op[:80]!r}"})
            try:
                result = self.handlers[call.op](call.args)
            except self.rejections as error:
                return _line({"id": call.id, "rejected": str(error)})
            return _line({"id": call.id, "result": to_wire(result)})
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            return _line({"id": call.id, "error": f"{type(error).__name__}: {error} (in {place.name})"})

    def serve(self) -> None:
        """Answer stdin on stdout until the input ends. Whatever else is printed meanwhile goes to stderr."""
        sys.stdout.flush()
        with suppress(BrokenPipeError), os.fdopen(os.dup(1), "wb") as replies:
            os.dup2(2, 1)
            while line := sys.stdin.buffer.readline(LARGEST_REQUEST):
                if len(line) == LARGEST_REQUEST:
                    replies.write(_line({"id": None, "error": f"a request is past {LARGEST_REQUEST // 2**20} MiB"}))
                    return
                if line.strip():
                    replies.write(self.respond(line))
                    replies.flush()


def _line(message: object) -> bytes:
    return msgspec.json.encode(message) + b"\n"
