"""Where the shipped files are, and how files are read and written."""

import os
from pathlib import Path

from harness.errors import CannotRun

_PACKAGE = Path(__file__).parent


def bundled(name: str) -> Path:
    """`golden`, `data` or `jars`: inside the package in a wheel, beside it in a clone."""
    inside = _PACKAGE / "bundled" / name
    return inside if inside.is_dir() else _PACKAGE.parent / name


def read_limited(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            too_large = path.stat().st_size > limit
            content = b"" if too_large else file.read(path.stat().st_size + 1 if path.is_file() else limit + 1)
    except OSError as error:
        raise CannotRun(f"Cannot read {path}: {error.strerror}.") from error
    if too_large or len(content) > limit:
        raise CannotRun(f"{path} is larger than the limit of {limit // 2**20} MiB.")
    return content


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replace `path` in one step, so that an interruption leaves either the old file or the new one."""
    data = content.encode() if isinstance(content, str) else content
    try:
        if path.exists() and not path.is_file():  # a device or pipe, such as /dev/stdout, must not be replaced
            path.write_bytes(data)
        else:
            _replace(path.resolve(), data)
    except OSError as error:
        raise CannotRun(f"Cannot write {path}: {error.strerror}.") from error


def _replace(target: Path, data: bytes) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if target.exists():
                draft.chmod(target.stat().st_mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
