"""Results as JUnit XML: a suite for each port, a test for each case."""

from collections.abc import Sequence
from io import BytesIO

from junitparser import Error, Failure, JUnitXml, Skipped, TestCase, TestSuite

from harness.conformance.result import Outcome, PortResult
from harness.report.text import failure_text, printable, suite_name


def junit_report(results: Sequence[PortResult]) -> bytes:
    document, output = JUnitXml("harness"), BytesIO()
    for result in results:
        document.add_testsuite(_suite(result))
    document.update_statistics()  # type: ignore[no-untyped-call]
    document.write(output)
    return output.getvalue()


def _suite(result: PortResult) -> TestSuite:
    name = printable(result.name)
    suite, texts = TestSuite(name), failure_text(result)
    suite.add_property("suite", printable(suite_name(result)))
    run = TestCase("run", name, result.seconds)
    if trouble := printable("\n".join([result.error, *result.problems]).strip(), keep="\n"):
        run.result = [Error(trouble) if result.error else Failure(trouble)]
    suite.add_testcases([run, *(_test(name, outcome, texts) for outcome in result.outcomes)])
    return suite


def _test(port: str, outcome: Outcome, texts: dict[str, str]) -> TestCase:
    test = TestCase(outcome.case.id, f"{port}.{outcome.case.operation}")
    if outcome.status in ("failed", "unexpected_pass"):
        text = texts[outcome.case.id]
        failure = Failure(text.partition("\n")[0])
        failure.text = text
        test.result = [failure]
    elif outcome.status == "known":
        test.result = [Skipped(printable(f"known failure: {outcome.reason}"))]
    elif outcome.status != "passed":
        test.result = [Skipped(outcome.status.replace("_", " "))]
    return test
