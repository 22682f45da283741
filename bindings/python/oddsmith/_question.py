"""Turns Python's keywords and values into a question, in which everything is text as on the command line."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any

from . import _native


@cache
def _options() -> dict[str, dict[str, str]]:
    """For each command, the shape of each of its options."""
    commands = json.loads(_native.schema())["commands"]
    return {command["name"]: {option["name"]: option["shape"] for option in command["options"]} for command in commands}


def _is_several(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes) and getattr(value, "ndim", 1) > 0


def _text(value: Any) -> str:
    if _is_several(value):
        return ",".join(map(_text, value))
    # NumPy's numbers have `item`, which gives Python's own.
    value = value.item() if hasattr(value, "item") else value
    if isinstance(value, bool):
        return str(value).lower()
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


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


class Question:
    """What to ask, with the files that exist only in memory."""

    def __init__(self, command: str, game: str, keywords: Mapping[str, Any]) -> None:
        self.command = command
        self.files: dict[str, bytes] = {}
        #: The keywords that say which game is played, as they were given.
        self.settings: dict[str, Any] = {}
        self.fields: dict[str, Any] = {"command": command, "game": game, "settings": [], "options": [], "whole_tables": []}
        for keyword, value in keywords.items():
            if value is not None:
                self._take(keyword, value)

    def json(self) -> str:
        return json.dumps(self.fields)

    def _take(self, keyword: str, value: Any) -> None:
        name = keyword.replace("_", "-").replace("imize", "imise")
        if name == "settings":
            for key, own in value.items():
                self._set(key, own)
        elif name in ("preset", "config"):
            self._set(name, value)
        elif name in _options()[self.command]:
            self.fields["options"] += [{"key": name, "value": text} for text in self._option(name, value)]
        elif takers := [command for command, options in _options().items() if name in options]:
            raise ValueError(f"{self.command} has no option `{keyword}`; it is for {', '.join(takers)}")
        else:
            self._set(name, value)

    def _option(self, name: str, value: Any) -> list[str]:
        if name == "variant":
            return _variants(value)
        if name == "scenarios" and hasattr(value, "to_csv"):
            return [self._file("scenarios.csv", value.map(_text, na_action="ignore").to_csv(index=False))]
        if isinstance(value, Mapping):
            return [f"{key}={_values(values)}" for key, values in _dotted(value)]
        is_repeated = _options()[self.command][name] == "lines" and _is_several(value)
        return [_text(each) for each in (value if is_repeated else [value])]

    def _set(self, key: str, value: Any) -> None:
        self.settings[key] = value
        if key in ("preset", "config"):
            self.fields[key] = os.fspath(value)
            return
        if key == "words" and _is_several(value):
            value = self._file("words.json", json.dumps([_text(word) for word in value]))
        if isinstance(value, Mapping) and "." not in key:
            self.fields["whole_tables"].append(key)
        self.fields["settings"] += [{"key": name, "value": _text(own)} for name, own in _dotted({key: value})]

    def _file(self, name: str, content: str) -> str:
        self.files[name] = content.encode()
        return name
