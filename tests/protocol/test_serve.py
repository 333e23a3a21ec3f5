import json
import subprocess
import sys

import pytest

from harness.protocol.engines import reference_engine
from tests.support import HARNESS, harness, suite, verify


def test_the_reference_passes_every_case_over_the_wire(tmp_path):
    done, report = verify(tmp_path, "--level", "extended", "--", *HARNESS, "serve")
    assert (done.returncode, report["passed"], report["unsupported"]) == (0, len(suite().cases), 0)


def test_a_session_goes_on_after_bad_requests():
    shuffle = '{"id":1,"op":"shuffle","args":{"n":10,"seed":"0","generator":"java"}}'
    done = harness("serve", input=f'nonsense\n\n{{"id":5,"op":"fly"}}\n{shuffle}\n')
    garbled, unknown, answered = map(json.loads, done.stdout.splitlines())
    assert ("error" in garbled, unknown["id"], "error" in unknown) == (True, 5, True)
    assert answered == {"id": 1, "result": [4, 8, 9, 6, 3, 5, 2, 1, 7, 0]}


@pytest.mark.parametrize(
    ("op", "args"),
    [
        ("shuffle", {"n": 3}),
        ("shuffle", {"n": "3", "seed": "0"}),
        ("shuffle", {"n": 10**15, "seed": "0"}),
        ("leave_one_out", {"n": 1_000_000}),
        ("accuracy", {"actual": [1], "predicted": [1]}),
        ("mse", {"actual": [None], "predicted": [1]}),
    ],
)
def test_arguments_of_the_wrong_shape_or_size_are_rejected(op, args):
    assert "rejected" in json.loads(reference_engine().respond(json.dumps({"id": 1, "op": op, "args": args}).encode()))


def test_plain_functions_get_native_arguments_and_may_print(tmp_path):
    (tmp_path / "port.py").write_text(
        "from harness.adapter import serve\n"
        "def shuffle(n, seed, generator): print('noise'); return [seed + 1]\n"
        "def mse(actual, predicted): return actual[0] * 2\n"
        "def accuracy(actual, predicted): return actual\n"
        "def mae(actual, predicted): raise ValueError('no')\n"
        "def rmse(actual, predicted): raise KeyError('bug')\n"
        "serve([shuffle, mse, accuracy, mae, rmse])\n"
    )
    calls = [("shuffle", {"n": 1, "seed": str(2**53), "generator": "java"})]
    calls += [(op, {"actual": ["-Infinity"], "predicted": []}) for op in ("mse", "accuracy", "mae", "rmse")]
    lines = "".join(json.dumps({"id": 1, "op": op, "args": args}) + "\n" for op, args in calls)
    done = subprocess.run([sys.executable, tmp_path / "port.py"], input=lines, capture_output=True, text=True)
    assert [json.loads(line) for line in done.stdout.splitlines()] == [
        {"id": 1, "result": [2**53 + 1]},
        {"id": 1, "result": "-Infinity"},
        {"id": 1, "result": ["-Infinity"]},
        {"id": 1, "rejected": "no"},
        {"id": 1, "error": "KeyError: 'bug' (in rmse)"},
    ]
    assert done.stderr == "noise\n"
