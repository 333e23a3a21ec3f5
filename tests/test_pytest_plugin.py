import json
import sys

from tests.support import port_command, write_config

KNOWN = '[[ports.mine.known_failures]]\nreason = "to do"\ndeviation = "fill-with-median"\ncases = ["fill_mean/*"]\n'


def test_operations_are_items_with_their_root_cause(pytester):
    write_config(pytester.path, port_command("deviating", "ascending-shuffle", "fill-with-median"), KNOWN)
    result = pytester.runpytest_subprocess(
        "-k", "requirements or fill_mean or mse or kappa or (k_fold and not _k_fold)"
    )
    result.assert_outcomes(passed=3, xfailed=1, failed=1, skipped=1)
    result.stdout.fnmatch_lines(["*shuffle: ascending-shuffle*follow in k_fold*", "FAILED harness.toml::mine::k_fold*"])


def test_a_known_failure_is_a_strict_xfail_and_requirements_are_checked(pytester):
    write_config(pytester.path, port_command("deviating"), 'operations = ["kappa"]\n' + KNOWN)
    result = pytester.runpytest_subprocess("-k", "requirements or fill_mean")
    result.assert_outcomes(failed=2)
    result.stdout.fnmatch_lines(["*Required operations are missing: kappa*", "*XPASS(strict)*"])


def test_workers_share_one_build(pytester):
    build = [sys.executable, "-c", "open('builds', 'a').write('x')"]
    write_config(pytester.path, port_command("misbehaving", "none"), f"build = {json.dumps(build)}")
    assert pytester.runpytest_subprocess("-n", "2").parseoutcomes()["passed"] == 3
    assert (pytester.path / "builds").read_text() == "x"


def test_a_port_that_cannot_run_fails(pytester):
    write_config(pytester.path, "no-such-port")
    pytester.runpytest_subprocess("-k", "shuffle").assert_outcomes(failed=1)


def test_other_projects_load_nothing_more(pytester):
    pytester.makepyfile(
        "import sys\n"
        "def test_modules():\n"
        "    assert sorted(m for m in sys.modules if m.startswith('harness')) == ['harness', 'harness.pytest_plugin']"
    )
    pytester.runpytest_subprocess().assert_outcomes(passed=1)
