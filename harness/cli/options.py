"""Options that several commands take."""

from pathlib import Path

import click

FILE = click.Path(dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)


def seconds(argument: str) -> float:
    if not 0 < float(argument) <= 86_400:  # NaN fails this too
        raise ValueError("give a number of seconds above 0, up to 86400")
    return float(argument)


def text(argument: str) -> str:
    """Under an ASCII locale, an argument in UTF-8 arrives as escaped bytes."""
    return argument.encode(errors="surrogateescape").decode(errors="replace")


PASS_THROUGH = {"allow_interspersed_args": False}  # what follows the command's first word is its own

command = click.argument("command", nargs=-1, type=click.UNPROCESSED, metavar="-- CMD...")
data = click.option(
    "--data",
    type=click.Path(path_type=Path),
    envvar="ML_DATA_DIR",
    show_envvar=True,
    help="Your copy of the book's Survived.csv and cinema.csv: a folder, the publisher's zip, or one of the files.",
)
decimal = click.option(
    "--decimal", type=click.Choice([".", ","]), help="The table's decimal mark, where it is in doubt."
)
jars = click.option(
    "--jars",
    type=FOLDER,
    envvar="HARNESS_JARS",
    show_envvar=True,
    help="A folder with Tribuo's jars, in place of downloading them.",
)
