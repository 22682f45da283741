"""Turns Python's keywords and values into a question, in which everything is text as on the command line."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any

from . import _native


@cache
def options() -> dict[str, dict[str, str]]:
    """For each command, the shape of each of its options."""
    commands = json.loads(_native.schema())["commands"]
    return {command["name"]: {option["name"]: option["shape"] for option in command["options"]} for command in commands}


def _is_several(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes) and getattr(value, "ndim", 1) > 0


def _text(value: Any) -> str:
    if _is_several(value):
        return ",".join(map(_text, value))
    if _is_missing(value):
        raise ValueError(f"a setting cannot have the missing value {value}; leave it out, or fill it in")
    # NumPy's numbers have `item`, which gives Python's own.
    plain = value.item() if hasattr(value, "item") else value
    if isinstance(plain, bool):
        return str(plain).lower()
    if not isinstance(plain, float):
        return str(plain)
    # The last digits of a float are noise, as in 10.299999999999999, or in the 5e-17 that a range has for 0.
    digits = 12 if getattr(value, "itemsize", 8) >= 8 else 6
    number = round(float(f"{plain:.{digits}g}"), digits) if abs(plain) < 10**digits else plain
    return str(int(number)) if number.is_integer() else str(number)


def _is_missing(value: Any) -> bool:
    """None, NaN, or pandas' NA or NaT."""
    return value is None or (not isinstance(value, str | os.PathLike) and str(value) in ("nan", "<NA>", "NaT"))


def _values(values: Any) -> str:
    """The values to try for a setting. A value that is itself a list stands between square brackets."""
    if isinstance(values, range) and values:
        return f"{values[0]}..{values[-1]}:{abs(values.step)}"
    if not _is_several(values):
        return _text(values)
    return ",".join(f"[{_text(value)}]" if _is_several(value) else _text(value) for value in values)


def _dotted(settings: Mapping[Any, Any], path: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in settings.items():
        if isinstance(value, Mapping):
            yield from _dotted(value, f"{path}{key}.")
        else:
            yield f"{path}{key}", value


def _variant(changes: Any, name: object = None) -> str:
    """A dict of changes goes as JSON, so that no name in it needs quoting. A text is in the command line's syntax."""
    if not isinstance(changes, Mapping):
        return _text(changes)
    fields = [{"key": key, "value": _text(value)} for key, value in _dotted(changes)]
    return json.dumps({"name": None if name is None else str(name), "changes": fields})


def _variants(given: Any) -> list[str]:
    """A dict of changes is one variant, and a dict of such dicts gives each variant a name."""
    if isinstance(given, Mapping) and given and all(isinstance(changes, Mapping) for changes in given.values()):
        return [_variant(changes, name) for name, changes in given.items()]
    return [_variant(each) for each in (given if _is_several(given) and not isinstance(given, Mapping) else [given])]


def key_of(keyword: str) -> str:
    return keyword.replace("_", "-").replace("imize", "imise")


class Question:
    """What to ask, with the files that exist only in memory."""

    def __init__(self, command: str, game: str, keywords: Mapping[str, Any]) -> None:
        self.command = command
        self.files: dict[str, bytes] = {}
        self.warnings: list[str] = []
        #: The keywords that say which game is played, as they were given.
        self.settings: dict[str, Any] = {}
        self.fields: dict[str, Any] = {"command": command, "game": game, "settings": [], "options": [], "whole_tables": []}
        given = {key_of(keyword): value for keyword, value in keywords.items() if value is not None}
        more = given.pop("settings", {})
        # A keyword takes the place of the same key in `settings`. A dotted key changes one entry of either's table.
        for key, value in more.items():
            if "." not in key and key_of(key) not in given:
                self._set(key, value)
        for name, value in given.items():
            self._take(name, value)
        for key, value in more.items():
            if "." in key:
                self._set(key, value)

    def json(self) -> str:
        return json.dumps(self.fields)

    def _take(self, name: str, value: Any) -> None:
        if name in ("preset", "config"):
            self._set(name, value)
        elif name in options()[self.command]:
            self.fields["options"] += [{"key": name, "value": text} for text in self._option(name, value)]
        elif takers := [command for command, own in options().items() if name in own]:
            raise ValueError(f"{self.command} has no option `{name.replace('-', '_')}`; it is for {', '.join(takers)}")
        else:
            self._set(name, value)

    def _option(self, name: str, value: Any) -> list[str]:
        if name == "variant":
            return _variants(value)
        if name == "scenarios" and hasattr(value, "to_csv"):
            return [self._file("scenarios.csv", value.map(_text).to_csv(index=False))]
        if isinstance(value, Mapping):
            return [f"{key}={_values(values)}" for key, values in _dotted(value)]
        is_repeated = options()[self.command][name] == "lines" and _is_several(value)
        return [_text(each) for each in (value if is_repeated else [value])]

    def _set(self, key: str, value: Any) -> None:
        # An iterator could be read only once, and cannot be pickled.
        value = list(value) if isinstance(value, Iterator) else value
        self.settings[key] = value
        if key in ("preset", "config"):
            self.fields[key] = os.fspath(value)
            return
        if key == "words" and _is_several(value):
            value = self._words(value)
        if isinstance(value, Mapping) and "." not in key:
            self.fields["whole_tables"].append(key)
        self.fields["settings"] += [{"key": name, "value": _text(own)} for name, own in _dotted({key: value})]

    def _words(self, given: Any) -> str:
        is_a_table = hasattr(given, "columns")
        words: Any = given.dropna(how="all") if is_a_table else [_text(word) for word in given if not _is_missing(word)]
        if missing := len(given) - len(words):
            self.warnings.append(f"`words` has missing values, which are left out: {missing} of {len(given)}")
        if is_a_table:
            # A gap in a column of years makes them floats, which would print as 1982.0.
            return self._file("words.csv", words.convert_dtypes().to_csv(index=False))
        return self._file("words.json", json.dumps(words))

    def _file(self, name: str, content: str) -> str:
        self.files[name] = content.encode()
        return name
