"""Requests and replies."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, Literal, Protocol

import msgspec
from msgspec import Raw, Struct

from harness.compare import excerpt

VERSION = 1
LARGEST_REPLY = 16 * 2**20

_LINE_BREAK = re.compile("\x85|\u2028|\u2029".encode())

Fault = Literal["crash", "hang", "no-flush", "garbage", "wrong-id", "oversized"]


class Request(Struct, frozen=True):
    operation: str
    args: Raw
    reply_limit: int = LARGEST_REPLY

    def line(self, request_id: int) -> bytes:
        args = bytes(self.args).replace(b"\n", b" ").replace(b"\r", b" ")
        if not args.isascii():  # some line readers also break at these
            args = _LINE_BREAK.sub(lambda found: b"\\u%04x" % ord(found[0].decode()), args)
        return b'{"id":%d,"op":"%b","args":%b}\n' % (request_id, self.operation.encode(), args)


class Reply(Struct, frozen=True):
    """What came of one request: one of the three replies, or a fault in place of a reply."""

    kind: Literal["result", "rejected", "error"] | Fault
    result: Raw = Raw(b"null")
    text: str = ""
    log: str = ""  # the tail of stderr, kept with a fault

    @property
    def is_fault(self) -> bool:
        return self.kind not in ("result", "rejected", "error")

    def value(self) -> Any:
        """The result; a number that no double can hold reads as null."""
        try:
            return msgspec.json.decode(self.result)
        except (ValueError, RecursionError):
            return None


class Hello(Struct, frozen=True):
    protocol: float
    operations: list[str]
    name: str = ""
    generators: list[str] = msgspec.field(default_factory=lambda: ["java"])


class Port(Protocol):
    """Anything that answers requests: a process, or in tests a plain object."""

    def hello(self) -> Hello: ...

    def replies(self, requests: Sequence[Request]) -> Iterator[Reply]:
        """One reply for each request, in order. It may end early, after faults."""
        ...


class _Line(Struct):
    id: float | str | None = None
    result: Raw = Raw()
    rejected: Any = None
    error: Any = None


_read_line = msgspec.json.Decoder(_Line).decode


def parse_reply(line: bytes, request_id: int) -> Reply:
    try:
        message = _read(line)
    except (ValueError, RecursionError):
        return Reply("garbage", text=f"wrote a line that is not a UTF-8 JSON object: {_start_of(line)}")
    if message.id != request_id:
        kind: Fault = "garbage" if message.id is None else "wrong-id"
        return Reply(kind, text=f"wrote a line without the id {request_id} that was due: {_start_of(line)}")
    # Serialisers of fixed records write the two unused fields as null.
    if message.rejected is None and message.error is None and message.result:
        return Reply("result", message.result)
    if bytes(message.result) in (b"", b"null"):
        if message.error is None and isinstance(message.rejected, str):
            return Reply("rejected", text=message.rejected[:500])
        if message.rejected is None and message.error is not None:
            return Reply(
                "error", text=message.error[:500] if isinstance(message.error, str) else excerpt(message.error)
            )
    return Reply("garbage", text=f'replied without exactly one of "result", "rejected" and "error": {_start_of(line)}')


def _read(line: bytes) -> _Line:
    text = line.decode()
    try:
        return _read_line(line)
    except msgspec.DecodeError:
        # A bare NaN is not JSON. Read as null it never passes, but its case can still be diagnosed.
        bare: list[str] = []
        message = json.loads(text, parse_constant=bare.append)
        if not bare:
            raise
        return _read_line(json.dumps(message))


def _start_of(line: bytes) -> str:
    return line[:120].decode(errors="replace").strip() + ("..." if len(line) > 120 else "")
