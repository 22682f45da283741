"""What a question gives back."""

import html
import json
import re
import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _native
from ._folder import RunFolder
from ._frames import Frames

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Estimate:
    """A figure with its confidence interval, from `low` to `high`. An exact figure has no interval."""

    value: float
    low: float | None
    high: float | None
    std_err: float | None

    def __float__(self) -> float:
        return self.value

    def __str__(self) -> str:
        return f"{self.value:.6g}" + ("" if self.low is None else f" ({self.low:.6g} to {self.high:.6g})")


class Answer:
    """The answer to a question. It prints as its sentences, and a notebook shows its report. It can be pickled and copied."""

    def __init__(self, reply: _native.Reply, given_settings: Mapping[str, Any], folder: RunFolder | None = None) -> None:
        self._reply = reply
        self._given_settings = given_settings
        self._folder = folder
        #: Every CSV file as a DataFrame, by its name without `.csv`.
        self.tables: Mapping[str, pd.DataFrame] = Frames(reply, folder)

    def __getstate__(self) -> dict[str, Any]:
        state = {name: value for name, value in vars(self).items() if name not in ("tables", "json")}
        return {**state, "_reply": self._reply.snapshot()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _reply=_native.Reply.restore(state["_reply"]))
        self.tables = Frames(self._reply, self._folder)

    @property
    def sentences(self) -> list[str]:
        """The answer in plain words, the most important sentence first."""
        return self._reply.sentences()

    @property
    def text(self) -> str:
        """All that the command line would print."""
        return self._reply.text()

    @property
    def ok(self) -> bool:
        """False if `tune` found no settings, `calls` too few orders, or `check` a fault."""
        return self._reply.is_as_hoped()

    @property
    def summary(self) -> "pd.DataFrame":
        """The table `summary`. An answer that has none, as that of `tune`, gives its first table."""
        if not self.tables:
            raise ValueError(f"this answer has no table: {self}")
        return self.tables["summary" if "summary" in self.tables else next(iter(self.tables))]

    @cached_property
    def json(self) -> dict[str, Any]:
        """The whole answer, as `--json` prints it."""
        return dict(json.loads(self._reply.json()))

    @property
    def best(self) -> dict[str, Any] | None:
        """The settings that `tune` was given, with the values that it chose, ready to be given as `settings`. It is None if it found none."""
        chosen = (each["varied"] for each in self.json.get("candidates", []) if each["scenario"] == self.json["best"])
        varied = next(chosen, None)
        return None if varied is None else {**self._given_settings, **{key: _typed(text) for key, text in varied.items()}}

    def estimate(self, stat: str) -> Estimate:
        """Any statistic of `simulate` or `odds`, such as `"P(turns<50)"` or `"median(rounds)"`."""
        figures = self._reply.estimate(stat)
        if figures is None:
            raise ValueError(f"no game had anything to measure for `{stat}`; play more games")
        return Estimate(*figures)

    @property
    def file_names(self) -> list[str]:
        """The files that `save` writes."""
        return self._reply.file_names()

    def file(self, name: str) -> str:
        """The text of one of those files."""
        text = self._reply.file(name)
        if text is None:
            raise KeyError(f"there is no {name}; this answer has {', '.join(self.file_names)}")
        return text

    def save(self, folder: str | PathLike[str], *, force: bool = False) -> None:
        """Writes its files. With `force`, they replace those of an earlier run, but never files of your own."""
        own = self._folder
        if own and own.path == Path(folder).resolve() and own.is_unchanged:
            # They are there already, with the tallies and records that a new copy would lack.
            return
        games = own.games_file() if own and own.has_records else None
        copy = Path(folder, "games.csv")
        self._reply.save(folder, force)
        if games:
            # A file of that name which is still there is the user's own.
            with games.open("rb") as source, copy.open("xb") as target:
                shutil.copyfileobj(source, target)

    def __repr__(self) -> str:
        return "\n".join(self.sentences) or self.text

    def _repr_html_(self) -> str | None:
        pages = [name for name in self.file_names if name.endswith(".html")]
        if not pages:
            return None
        # A notebook that is not trusted drops the frame. In a frame, the page's styles cannot change the notebook's.
        sentences = "".join(f"<p>{html.escape(sentence)}</p>" for sentence in self.sentences)
        frame = '<iframe sandbox srcdoc="{}" style="width: 100%; height: 40rem; border: 0; background: white"></iframe>'
        # The classes keep MathJax from reading the text between two amounts in dollars as a formula.
        return f'<div class="tex2jax_ignore mathjax_ignore">{sentences}</div>' + frame.format(html.escape(self.file(pages[-1])))


def _typed(text: str) -> int | bool | str:
    return int(text) if re.fullmatch(r"0|-?[1-9][0-9]*", text) else {"true": True, "false": False}.get(text, text)
