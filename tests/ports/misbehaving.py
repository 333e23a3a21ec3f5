"""A port of `accuracy` and `mse` that misbehaves as its first argument says, on inputs of exactly 7 rows."""

import json
import math
import os
import subprocess
import sys
import time

mode = sys.argv[1]
OUT = os.fdopen(1, "wb", buffering=2**16)  # buffered even under PYTHONUNBUFFERED


def write(data):
    OUT.write(data)
    if mode != "no-flush" and not (mode == "no-flush-after-hello" and b"operations" not in data):
        OUT.flush()


def answer(op, actual, predicted):
    if len(actual) != len(predicted) or not actual or (op == "mse" and str in map(type, actual + predicted)):
        return {"rejected": "invalid"}
    terms = [a == p if op == "accuracy" else (a - p) ** 2 for a, p in zip(actual, predicted, strict=True)]
    return {"result": math.fsum(terms) / len(terms)}


def leave_child():
    sleeper = [sys.executable, "-c", "import time; time.sleep(600)"]
    child = subprocess.Popen(sleeper, start_new_session=os.name == "posix")
    with open(sys.argv[2], "a") as pids:  # noqa: PTH123
        print(os.getpid(), child.pid, file=pids)


def spoil(reply):
    if mode in ("crash", "crash-with-child"):
        sys.exit("boom: the last words")
    if mode in ("hang", "hang-with-child"):
        time.sleep(600)
    while mode == "endless-line":
        write(b"x" * 2**20)
    while mode == "endless-stderr":
        sys.stderr.write("x" * 2**16)
    return {
        "garbage": b"DEBUG \x1b[2J \xff\xfe",
        "wrong-id": reply | {"id": reply["id"] + 1},
        "no-id": {"result": 1},
        "both": reply | {"result": 1, "rejected": "no"},
        "string": reply | {"result": str(reply.get("result"))},
        "null": reply | {"result": None},
        "bare-nan": reply | {"result": math.nan},
        "error": {"id": reply["id"], "error": "<script>alert(1)</script> \x1b[2J\x00 | `x` ]]>"},
        "deep": b'{"id":%d,"result":%b%b}' % (reply["id"], b"[" * 10**6, b"]" * 10**6),
        "overflow": b'{"id":%d,"result":1e999}' % reply["id"],
    }.get(mode, reply)


if "child" in mode:
    leave_child()
if mode == "chatty":
    write(b'> Task :run\n{"level":"info"}\n<==> 75% \xef\xbb\xbf')
while mode == "flood-before-hello":
    write(b"y\n" * 1000)
for line in sys.stdin.buffer:
    request = json.loads(line)
    if request["op"] == "hello":
        name = sys.argv[2] if mode == "error" and sys.argv[2:] else "misbehaving"
        reply = {
            "result": {"protocol": 2 if mode == "protocol-2" else 1, "name": name, "operations": ["accuracy", "mse"]}
        }
    elif mode == "always-crash":
        os._exit(3)
    else:
        reply = answer(request["op"], **request["args"])
    reply["id"] = request["id"]
    if mode == "chatty":
        sys.stderr.write("log " * 20_000)
        reply = {"result": None, "rejected": None, "error": None} | reply
    if len(request["args"].get("actual", ())) == 7 and "result" in reply:
        reply = spoil(reply)
    write(
        (reply if isinstance(reply, bytes) else json.dumps(reply).encode()) + (b"\r\n\n" if mode == "chatty" else b"\n")
    )
OUT.flush()
if mode == "lingering":
    time.sleep(600)
