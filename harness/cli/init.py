"""`harness init`."""

import os
from contextlib import suppress
from pathlib import Path

import click

from harness.cli import options
from harness.cli.output import say
from harness.errors import CannotRun

STARTERS = Path(__file__).parent.parent / "starters"
LANGUAGES = ("python", "javascript", "java", "go", "rust")


@click.command()
@click.argument("language", type=click.Choice(LANGUAGES, case_sensitive=False), metavar="LANGUAGE")
@click.argument("folder", type=options.FOLDER, default=".", metavar="[DIR]")
def init(language: str, folder: Path) -> None:
    """Write a working starter adapter and its harness.toml.

    LANGUAGE is python, javascript, java, go or rust. DIR defaults to the current folder. No file is
    ever overwritten.
    """
    from harness.conformance.config import FILENAME
    from harness.protocol.process import shell_line
    from harness.report.text import printable

    starter = STARTERS / language
    files = {folder / name: (starter / name).read_bytes() for name in _files_in(starter)}
    if taken := [str(path) for path in files if os.path.lexists(path)]:
        raise CannotRun(
            f"Nothing was written, because the starter would overwrite {', '.join(taken)}. "
            f"Move what is in the way, or name a new folder, as in `harness init {language} DIR`."
        )
    _create_all(files)
    for path in files:
        say(f"Wrote {printable(str(path))}")
    config = [] if folder == Path() else ["--config", str(folder / FILENAME)]
    say(f"\nNext: {printable(shell_line(['harness', 'verify', *config]))}")


def _files_in(starter: Path) -> list[Path]:
    """Installers compile the Python starter; their bytecode is no part of it."""
    names = (path.relative_to(starter) for path in starter.rglob("*") if path.is_file())
    return sorted(name for name in names if "__pycache__" not in name.parts)


def _create_all(files: dict[Path, bytes]) -> None:
    """All or none, so that a second attempt is not blocked by the remains of the first."""
    created: list[Path] = []
    try:
        for path, content in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                created.append(path)
                file.write(content)
    except OSError as error:
        for remnant in created:
            with suppress(OSError):
                remnant.unlink()
        raise CannotRun(
            f"Cannot create {error.filename or path}: {error.strerror}. Fix that, or name another folder."
        ) from error
