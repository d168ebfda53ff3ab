"""Versioned YAML documents, and writes that never leave half a result."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError

from aerofuse.errors import InputError


class Record(BaseModel):
    """An immutable group of settings that refuses misspelt keys."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


RecordT = TypeVar("RecordT", bound=BaseModel)


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a scratch path for a file or folder, which takes `path`'s name once it is whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{os.getpid()}.partial.{path.name}")
    try:
        yield scratch
        scratch.replace(path)
    finally:
        if scratch.is_dir():
            shutil.rmtree(scratch)
        else:
            scratch.unlink(missing_ok=True)


def require_new(path: Path) -> None:
    """Refuse an output path that already holds something."""
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise InputError(f"{path} already exists. Choose another --out, or remove it.")


def read_yaml(path: Path) -> Any:
    try:
        return yaml.safe_load(path.read_bytes())
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Check the path.") from error
    except (yaml.YAMLError, RecursionError) as error:
        raise InputError(f"{path} is not valid YAML. Repair or replace it.\n{error}") from error


def validate(kind: type[RecordT], data: Any, origin: Path | str) -> RecordT:
    """Check `data` against `kind`, and blame `origin` for what is wrong."""
    noun = kind.__name__.lower()
    field = kind.model_fields.get("version")
    version = data.get("version") if isinstance(data, dict) else None
    if field and isinstance(version, int) and version > field.default:
        raise InputError(
            f"{origin} is a version {version} {noun}, and this release reads up to "
            f"version {field.default}. Upgrade aerofuse."
        )
    try:
        return kind.model_validate(data)
    except ValidationError as error:
        faults = "; ".join(
            f"{'.'.join(map(str, fault['loc'])) or 'top level'}: {fault['msg']}"
            for fault in error.errors()[:5]
        )
        raise InputError(f"{origin} is not a valid {noun}. Correct this: {faults}.") from error


def load(kind: type[RecordT], path: Path) -> RecordT:
    return validate(kind, read_yaml(path), path)


def save(record: BaseModel, path: Path) -> None:
    data = record.model_dump(mode="json")
    text = yaml.safe_dump(data, sort_keys=False, default_flow_style=None, allow_unicode=True)
    with atomic(path) as scratch:
        scratch.write_text(text, encoding="utf-8")
