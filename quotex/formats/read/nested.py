"""Paths such as `article.body` into the objects inside a record."""

from collections.abc import Iterator, Mapping
from typing import Any

Keys = tuple[str | int, ...]


def keys_of(record: Any, path: str) -> Keys | None:
    """The keys that a path leads through, or None. A key may itself hold dots, and a number picks from a list."""
    if isinstance(record, Mapping) and path in record:
        return (path,)
    if isinstance(record, list):
        step, _, rest = path.partition(".")
        if not step.isdecimal() or int(step) >= len(record):
            return None
        inner = keys_of(record[int(step)], rest) if rest else ()
        return None if inner is None else (int(step), *inner)
    for key, rest in _steps(record, path):
        inner = keys_of(record[key], rest)
        if inner:
            return (key, *inner)
    return None


def value_at(record: Mapping[str, Any], path: str) -> Any:
    """The value that a path leads to, or None."""
    keys = keys_of(record, path)
    return follow(record, keys) if keys else None


def follow(record: Any, keys: Keys) -> Any:
    for key in keys:
        record = record[key]
    return record


def without(record: Any, keys: Keys) -> Any:
    """A copy that lacks the value at `keys`, and any object that is left empty by that."""
    key = keys[0]
    copy = record.copy()
    if len(keys) > 1:
        copy[key] = without(record[key], keys[1:])
    if len(keys) == 1 or not copy[key]:
        del copy[key]
    return copy


def spread(record: dict[str, Any], path: str) -> list[dict[str, Any]]:
    """Where a path runs through a list of objects, a copy of the record for each one. Otherwise the record alone."""
    if keys_of(record, path):
        return [record]
    for key, rest in _steps(record, path):
        items = record[key] if isinstance(record[key], list) else [record[key]]
        if items and all(isinstance(item, dict) for item in items):
            return [{**record, key: inner} for item in items for inner in spread(item, rest)]
    return [record]


def paths(record: Mapping[str, Any], depth: int = 4) -> Iterator[str]:
    """The paths that a user could name. The first object of a list stands for all."""
    for key, value in record.items():
        inner = value[0] if isinstance(value, list) and value else value
        if isinstance(inner, dict) and inner and depth:
            yield from (f"{key}.{path}" for path in paths(inner, depth - 1))
        else:
            yield key


def _steps(record: Any, path: str) -> Iterator[tuple[str, str]]:
    """Each key of the record that the path begins with, and the rest of the path."""
    if isinstance(record, Mapping):
        for key in record:
            if path.startswith(f"{key}."):
                yield key, path.removeprefix(f"{key}.")
