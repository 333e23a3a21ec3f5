"""Seeded damage to valid input, for each of our parsers. `tox -e stress` raises the number of inputs."""

import hashlib
import io
import json
import math
import os
import random
import zipfile
from collections import Counter

import pytest

from harness.chapter.data import book_data
from harness.chapter.figures import printed_figures
from harness.conformance.config import parse_config
from harness.conformance.diagnose import diagnose
from harness.conformance.judge import difference, run_cases
from harness.conformance.result import PortResult
from harness.errors import CannotRun
from harness.evaluation.dataset import prepare
from harness.evaluation.settings import Settings
from harness.files import bundled
from harness.protocol.engines import reference_engine
from harness.protocol.messages import Request, parse_reply
from harness.suite.format import CaseFile, encode
from harness.suite.load import parse_file
from harness.tables.read import as_string, read_table
from tests.support import suite

INPUTS = int(os.environ.get("STRESS_INPUTS", "500"))
SMALL = [case for case in suite().cases if len(case.args) + len(case.expected) < 400]
SPLINTERS = [
    *(bytes([byte]) for byte in b'{}[]",:;\\\n\r\t\0 -.0e=#'),
    *(b"null", b"true", b"NaN", b'"NaN"', b"-Infinity", b"1e999", b"1e308", b"9" * 30, b"9" * 5000, b"-1", b"0.5"),
    *(b"[]", b"{}", b'""', b"[" * 2000, b"\\ud800", b"\xff", b"\xef\xbb\xbf", "値\u2028".encode(), b"\x1b["),
]


def damaged(samples):
    """Pairs of a sample's position and a copy of it with up to three cuts, insertions or repeats."""
    draw = random.Random(0)
    for _ in range(INPUTS):
        position = draw.randrange(len(samples))
        data = samples[position]
        for _ in range(draw.choice((1, 1, 2, 3))):
            start = draw.randint(0, len(data))
            stop = start + draw.choice((0, 1, 1, 2, 5, 30))
            patch = draw.choice(
                (b"", draw.choice(SPLINTERS), draw.choice(SPLINTERS), data[start:stop] * 2, draw.randbytes(1))
            )
            data = data[:start] + patch + data[stop:]
        yield position, data


def assert_read_or_refused(read, samples):
    """Any other exception is a traceback for the user. Both outcomes must occur, or the damage proves nothing."""
    outcomes = Counter()
    for _, data in damaged(samples):
        try:
            read(data)
            outcomes["read"] += 1
        except CannotRun:
            outcomes["refused"] += 1
    assert len(outcomes) == 2


def matches(expected, actual, tolerance):
    """The protocol's rule again, on the standard library's parse."""
    if type(expected) in (int, float):
        bound = tolerance.absolute + tolerance.relative * abs(expected)
        return type(actual) in (int, float) and abs(actual - expected) <= bound * 1.01
    if isinstance(expected, dict):
        return expected.keys() == actual.keys() and all(matches(expected[k], actual[k], tolerance) for k in expected)
    if isinstance(expected, list):
        return all(matches(*pair, tolerance) for pair in zip(expected, actual, strict=True))
    return expected == actual


def test_a_damaged_reply_is_green_only_if_it_is_still_right():
    replies = [
        b'{"id":7,"rejected":"no"}' if c.rejected else b'{"id":7,"result":%b}' % bytes(c.expected) for c in SMALL
    ]
    green = 0
    for position, line in damaged(replies):
        case = SMALL[position]
        if difference(case, parse_reply(line, 7)) is None:
            green += 1
            reply = json.loads(line, parse_int=float)
            assert reply["id"] == 7
            assert (
                isinstance(reply["rejected"], str)
                if case.rejected
                else matches(case.expectation(), reply["result"], case.tolerance)
            )
    assert 0 < green < INPUTS / 2


def test_serve_answers_or_rejects_every_request_that_it_can_read():
    engine, kinds = reference_engine(), Counter()
    for _, line in damaged([Request(case.operation, case.args).line(1) for case in SMALL]):
        reply = json.loads(engine.respond(line), parse_constant=lambda word: pytest.fail(f"a bare {word}"))
        kinds.update(reply.keys())
        assert reply.get("error", "not a request").startswith(("not a request", "unknown operation")), line
    assert min(kinds["result"], kinds["rejected"], kinds["error"]) > 0


def test_harness_toml():
    sample = (
        'format = 1\n[ports.a]\ncommand = "node \'a b\'"\nbuild = ["make"]\nenvironment = { A = "b" }\nlevel = "core"\n'
        'reply_timeout = 1.5\n[[ports.a.known_failures]]\nreason = "r"\ncases = ["mse/*"]\n'
    )
    assert_read_or_refused(lambda data: parse_config(data, "harness.toml"), [sample.encode()])


def test_golden_files():
    engine = reference_engine()

    def verify(data):
        diagnose(PortResult(name="", outcomes=run_cases(engine, parse_file(data, "f.json").cases)).by_operation())

    cheap = [case for case in SMALL if case.operation in ("mse", "k_fold", "precision", "fill_mean", "roc_curve")]
    assert_read_or_refused(verify, [encode(CaseFile(1, "s", case.operation, "core", [case])) for case in cheap])


def test_printed_output():
    def read(data):
        for figure in printed_figures(as_string(data, "output")).values():
            assert figure.unit > 0
            assert math.isnan(figure.value) or figure.fits(float(figure.show(figure.value)))

    sample = "[info] 正解率（5 分割の平均）: 0,7811\n  F 値: 0.6833\nMean accuracy = 78.11%, RMSE: 405.77\n"
    assert_read_or_refused(read, [sample.encode()])


def test_the_data_zip(tmp_path):
    table = b"".join((bundled("data") / "sample_cinema.csv").read_bytes().splitlines(keepends=True)[:13])
    samples = []
    for method in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        with zipfile.ZipFile(content := io.BytesIO(), "w", method) as archive:
            archive.writestr(zipfile.ZipInfo("datafiles/cinema.csv"), table, method)
            archive.writestr(
                zipfile.ZipInfo("datafiles/Survived.csv"), "Survived,Pclass,Sex,Age\n" + "1,3,male,2\n" * 10, method
            )
        samples.append(content.getvalue())

    def read(data):
        (tmp_path / "data.zip").write_bytes(data)
        if cinema := book_data(tmp_path / "data.zip").cinema:
            assert cinema.sha256 == hashlib.sha256(table).hexdigest()

    assert_read_or_refused(read, samples)


def test_tables():
    sample = 'Title\n\nsize,town,y\n1.5,"a,b",0\n,東京,1\n3,東京,1\n-4e2,c,0\n'
    samples = [text.encode() for text in (sample, sample.replace(",", ";").replace(".", ","))]
    assert_read_or_refused(lambda data: prepare(read_table(data, "t.csv", ["y"]), Settings(target="y")), samples)
