"""`python -m authoring` fails if a generated file is stale; with `--write` it rewrites them."""

import sys
from pathlib import Path

from authoring.cases import all_cases
from authoring.pages import deviations_page, operations_page
from authoring.schema import schema
from authoring.testimony import witnessed
from harness.files import write_atomically
from harness.operations import OPERATIONS
from harness.suite.make import file_content

SUITE_VERSION = "1.0.0"
ROOT = Path(__file__).parents[1]


def generated_files():
    cases = witnessed(all_cases())
    files = {
        ROOT / f"golden/cases/{name}.json": file_content(
            [case for case in cases if case.operation == name], SUITE_VERSION
        )
        for name in OPERATIONS
    }
    pages = {ROOT / "docs/operations.md": operations_page(cases), ROOT / "docs/deviations.md": deviations_page()}
    return files | {ROOT / "golden/schema.json": schema()} | {path: text.encode() for path, text in pages.items()}


def main(check):
    files = generated_files()
    stale = [path for path, content in files.items() if not path.exists() or path.read_bytes() != content]
    stale += [path for path in (ROOT / "golden/cases").glob("*") if path not in files]
    for path in stale:
        print(f"{'stale' if check else 'updated'}: {path.relative_to(ROOT)}")
        if not check:
            write_atomically(path, files[path]) if path in files else path.unlink()
    if check and stale:
        sys.exit("Run `tox -e golden -- --write` and commit the result.")
    print(f"{len(files)} generated files are current.")


if __name__ == "__main__":
    main(check="--write" not in sys.argv[1:])
