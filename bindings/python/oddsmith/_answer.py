"""What a question gives back."""

import html
import io
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, Any

from . import _native

if TYPE_CHECKING:
    import pandas as pd

#: The columns that hold users' own words, which must stay text even if they look like numbers.
TEXT_COLUMN = re.compile(r"r\d+c\d+|ball|variant")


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
    """The answer to a question. It prints as its sentences, and a notebook shows its report."""

    def __init__(self, reply: _native.Reply, given_settings: Mapping[str, Any]) -> None:
        self._reply = reply
        self._given_settings = given_settings
        #: Every CSV file as a DataFrame, by its name without `.csv`.
        self.tables: Mapping[str, pd.DataFrame] = _Tables(self)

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
        self._reply.save(folder, force)

    def __repr__(self) -> str:
        return "\n".join(self.sentences) or self.text

    def _repr_html_(self) -> str | None:
        # In a frame, the page's styles cannot change the notebook's.
        pages = [name for name in self.file_names if name.endswith(".html")]
        frame = '<iframe sandbox srcdoc="{}" style="width: 100%; height: 40rem; border: 0; background: white"></iframe>'
        return frame.format(html.escape(self.file(pages[-1]))) if pages else None


def _typed(text: str) -> int | bool | str:
    return int(text) if re.fullmatch(r"0|-?[1-9][0-9]*", text) else {"true": True, "false": False}.get(text, text)


class _Tables(Mapping[str, "pd.DataFrame"]):
    """Reads each table when it is first asked for, since some are large."""

    def __init__(self, answer: Answer) -> None:
        self._reply = answer._reply
        self._names = [name.removesuffix(".csv") for name in answer.file_names if name.endswith(".csv")]
        self._read: dict[str, pd.DataFrame] = {}

    def __getitem__(self, name: str) -> "pd.DataFrame":
        # It is imported here so that the `oddsmith` command starts quickly.
        import pandas as pd

        if name not in self._names:
            raise KeyError(f"there is no table {name}; this answer has {', '.join(self._names)}")
        if name not in self._read:
            text = self._reply.file(f"{name}.csv") or ""
            texts = {column: str for column in text.partition("\n")[0].split(",") if TEXT_COLUMN.fullmatch(column)}
            if name == "card_power":
                texts["card"] = str
            self._read[name] = pd.read_csv(io.StringIO(text), dtype=texts, keep_default_na=False, na_values=[""])
        return self._read[name]

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def __repr__(self) -> str:
        return f"<tables: {', '.join(self._names)}>"
