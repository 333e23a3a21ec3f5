"""The chapter's two tables: the shipped ones, and a user's own copy of the book's."""

import hashlib
import zipfile
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import numpy as np

from harness.errors import CannotRun
from harness.files import bundled, read_limited
from harness.reference.chapter import CINEMA_FEATURES, FOLDS
from harness.reference.inputs import Array, Floats
from harness.tables.read import read_table
from harness.tables.table import Table

SURVIVED, CINEMA = "Survived.csv", "cinema.csv"
LARGEST_FILE = 16 * 2**20  # the book's are under 100 KB


class Dataset(NamedTuple):
    columns: dict[str, Array]
    source: str
    sha256: str


class BookData(NamedTuple):
    """Survived is always there, since its columns are shipped."""

    survived: Dataset
    cinema: Dataset | None


def shipped_survived() -> dict[str, Array]:
    return survived_columns((bundled("data") / "survived.csv").read_bytes(), "the shipped survived.csv")


def sample_cinema() -> dict[str, Array]:
    return cinema_columns((bundled("data") / "sample_cinema.csv").read_bytes(), "the shipped sample_cinema.csv")


def book_data(path: Path | None) -> BookData:
    """`path` is a folder, the publisher's zip, or one of the two files."""
    files = _find(path) if path else {}

    def load(name: str, columns: Callable[[bytes, str], dict[str, Array]]) -> Dataset | None:
        if name not in files:
            return None
        content, source = files[name]
        return Dataset(columns(content, source), source, hashlib.sha256(content).hexdigest())

    survived = load(SURVIVED, survived_columns) or Dataset(shipped_survived(), "the shipped Titanic columns", "")
    return BookData(survived, load(CINEMA, cinema_columns))


def survived_columns(content: bytes, source: str) -> dict[str, Array]:
    table = _table(content, source, ["Survived", "Pclass", "Sex", "Age"])
    survived, sex = table.column("Survived"), table.column("Sex")
    outcome = survived.numbers()
    if not (known := np.isin(outcome, (0, 1))).all():
        raise survived.error(int(known.argmin()), "it must be 0 or 1. Correct or delete the row.")
    codes, texts = sex.texts()
    sexes = np.array([*map(str.lower, texts), ""], object)[codes]
    if not (known := np.isin(sexes, ("male", "female", ""))).all():
        raise sex.error(int(known.argmin()), f"{sexes[known.argmin()]!r} is neither male nor female. Correct the cell.")
    features = {name: _feature(table, name) for name in ("Pclass", "Age")}
    return {"Survived": np.where(outcome == 1, "1", "0"), "Sex": sexes, **features}


def cinema_columns(content: bytes, source: str) -> dict[str, Array]:
    table = _table(content, source, [*CINEMA_FEATURES, "sales"])
    sales = table.column("sales")
    if (blank := np.isnan(sales.numbers())).any():
        raise sales.error(int(blank.argmax()), "the target is blank. Fill in or delete the row.")
    return {name: _feature(table, name) for name in (*CINEMA_FEATURES, "sales")}


def _table(content: bytes, source: str, names: list[str]) -> Table:
    table = read_table(content, source, names)
    for name in names:
        table.column(name)
    if len(table) < 2 * FOLDS:
        raise CannotRun(f"{source} has only {len(table)} rows, too few for {FOLDS} folds. Supply the whole table.")
    return table


def _feature(table: Table, name: str) -> Floats:
    if table.column(name).is_empty():
        raise CannotRun(f"{table.source}: the column {name!r} has no values. Supply the whole table.")
    return table.column(name).numbers()


def _find(path: Path) -> dict[str, tuple[bytes, str]]:
    """The content and the place of whichever of the two files are there."""
    if not path.exists():
        raise CannotRun(f"There is no {path}. Point --data or ML_DATA_DIR at the book's data, or leave both unset.")
    if path.suffix.lower() == ".zip":
        found = _in_zip(path)
    else:
        candidates = [*path.glob("*"), *path.glob("datafiles/*")] if path.is_dir() else [path]
        chosen = _choose([file.as_posix() for file in candidates if file.is_file()])
        found = {name: (read_limited(Path(file), LARGEST_FILE), str(Path(file))) for name, file in chosen.items()}
    if not found:
        raise CannotRun(f"{path} has neither {SURVIVED} nor {CINEMA}. Give the folder or zip that holds them.")
    return found


def _choose(paths: list[str]) -> dict[str, str]:
    """For each file, in any letter case, the copy in `datafiles`, else the least nested."""
    ranked = sorted(map(PurePosixPath, paths), key=lambda p: (p.parent.name != "datafiles", len(p.parts), p))
    named = {name: [p for p in ranked if p.name.lower() == name.lower()] for name in (SURVIVED, CINEMA)}
    return {name: str(copies[0]) for name, copies in named.items() if copies}


def _in_zip(path: Path) -> dict[str, tuple[bytes, str]]:
    try:
        with zipfile.ZipFile(path) as archive:
            members = {str(PurePosixPath(m.filename.replace("\\", "/"))): m for m in archive.infolist()}
            found = {}
            for name, member in _choose(list(members)).items():
                with archive.open(members[member]) as file:
                    found[name] = file.read(LARGEST_FILE + 1), f"{member} in {path}"
    except Exception as error:  # a damaged archive can raise nearly anything
        raise CannotRun(f"{path} is not a readable zip ({error}). Download it again, or unpack it.") from error
    for content, source in found.values():
        if len(content) > LARGEST_FILE:
            raise CannotRun(f"{source} is larger than the limit of {LARGEST_FILE // 2**20} MiB.")
    return found
