"""A function for each question.

Each takes the game's settings and the command's options as keywords, and also these:

- `settings`: a dict of more settings, for dotted keys such as `"cards.7.hands"`.
- `config`: a settings file.
- `out`, `force` and `resume`: a run folder that is written as the run goes, as on the command line.
- `threads`: how many work. By default there is one for each core.
- `quiet`: show no progress, and no note on what was read from a file.
"""

import os
import sys
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from . import _native
from ._answer import Answer
from ._folder import RunFolder
from ._question import Question

if TYPE_CHECKING:
    from tqdm import tqdm

Game: TypeAlias = Literal["bingo", "shed", "hall"]
#: The values to try for each setting, or the same in the command line's syntax.
Grid: TypeAlias = Mapping[str, Any] | str | Iterable[str]
FilePath: TypeAlias = str | os.PathLike[str]


class OddsmithWarning(UserWarning):
    """Something that may make an answer other than you expect."""


def simulate(game: Game, /, **keywords: Any) -> Answer:
    """Plays a game many times: `simulate("bingo", players=100, games=1_000_000)`."""
    return _ask("simulate", game, keywords)


def sweep(game: Game, /, *, vary: Grid | None = None, **keywords: Any) -> Answer:
    """Plays every combination of `vary`, or else the rows of `scenarios`, which is a DataFrame or a file."""
    return _ask("sweep", game, {"vary": vary, **keywords})


def tune(game: Game, /, *, vary: Grid, target: str | Iterable[str] | None = None, **keywords: Any) -> Answer:
    """Finds the settings, among those of `vary`, that meet the targets. They are the answer's `best`."""
    return _ask("tune", game, {"vary": vary, "target": target, **keywords})


def compare(game: Game, /, *, variant: Mapping[str, Any] | str | Iterable[Mapping[str, Any] | str], **keywords: Any) -> Answer:
    """Measures what a change does. A variant is a dict of changes. Give one, a list of them, or a dict of them by name."""
    return _ask("compare", game, {"variant": variant, **keywords})


def review(game: Literal["shed"] = "shed", /, *, for_all: Grid | None = None, **keywords: Any) -> Answer:
    """Plays a card game with random, greedy and fitted players, and says what needs attention."""
    return _ask("review", game, {"for_all": for_all, **keywords})


def odds(game: Literal["bingo"] = "bingo", /, **keywords: Any) -> Answer:
    """Works out bingo's exact odds."""
    return _ask("odds", game, keywords)


def cards(game: Literal["bingo", "shed"] = "bingo", /, **keywords: Any) -> Answer:
    """Deals bingo cards, or makes a card game's deck and rules. Save the answer to get the pages to print.

    For bingo, `words` is a list or a file.
    """
    return _ask("kit" if game == "shed" else "cards", game, keywords)


def calls(cards: Answer | FilePath, /, **keywords: Any) -> Answer:
    """Prepares call orders for an answer of `cards`, or for the folder in which one was saved."""
    if not isinstance(cards, Answer):
        return _ask("calls", "bingo", {"config": Path(cards) / "run.toml", "cards": Path(cards) / "cards.csv", **keywords})
    if "cards.html" not in cards.file_names:
        raise ValueError("`calls` needs an answer of `cards`, or the folder in which one was saved")
    files = {name: cards.file(name).encode() for name in cards.file_names if not name.endswith(".html")}
    return _ask("calls", "bingo", {"config": "run.toml", "cards": "cards.csv", **keywords}, files)


def check(file: FilePath, /, **keywords: Any) -> Answer:
    """Finds the faults in a file of bingo cards. The answer is `ok` if there are none."""
    return _ask("check", "bingo", {"cards": file, **keywords})


def load(folder: FilePath, /, *, threads: int | None = None, quiet: bool = False) -> Answer:
    """The answer that a run folder holds, whether the command line wrote it, or `out`, or `save`."""
    place = Path(folder).absolute()
    reply = follow(_native.Run.load(folder, checked_threads(threads)), quiet, stacklevel=3)
    return Answer(reply, {"config": place / "run.toml"}, RunFolder.at(folder))


def _ask(command: str, game: str, keywords: dict[str, Any], files: Mapping[str, bytes] = {}) -> Answer:
    threads, out, force, resume, quiet = (keywords.pop(name, None) for name in ("threads", "out", "force", "resume", "quiet"))
    if out is None and (needy := [name for name, given in (("resume", resume), ("records", keywords.get("records"))) if given]):
        raise ValueError(f"`{needy[0]}` needs a run folder; give `out` too")
    question = Question(command, game, keywords)
    for warning in question.warnings:
        warnings.warn(warning, OddsmithWarning, stacklevel=3)
    run = _native.Run(question.json(), {**question.files, **files}, checked_threads(threads), out, bool(force), bool(resume))
    reply = follow(run, bool(quiet), stacklevel=4)
    return Answer(reply, question.settings, None if out is None else RunFolder.at(out))


def checked_threads(threads: int | None) -> int | None:
    if threads is not None and not 1 <= threads <= 1024:
        raise ValueError(f"`threads` cannot be {threads}; give from 1 to 1,024")
    return threads


def progress_bar(quiet: bool) -> "tqdm[Any]":
    """It appears only if the work takes more than a second."""
    from tqdm import tqdm

    return tqdm(unit=" games", unit_scale=True, delay=1, leave=False, disable=quiet)


def follow(run: _native.Run, quiet: bool, stacklevel: int | None) -> _native.Reply:
    """Waits for a run, and passes on what it has to say. With no `stacklevel`, it leaves the warnings to the caller."""
    told = 0
    try:
        with progress_bar(quiet) as bar:
            while True:
                reply, news = run.wait(0.1), run.news()
                for note in [] if quiet else news.notes:
                    print(note, file=sys.stderr)
                for warning in reply.warnings()[told:] if reply else news.warnings:
                    told += 1
                    if stacklevel:
                        warnings.warn(warning, OddsmithWarning, stacklevel=stacklevel)
                if reply:
                    return reply
                bar.total = news.expected
                bar.update(news.played - bar.n)
    except BaseException:
        # After Ctrl-C, or a warning that was made an error, the run must not go on behind the user's back.
        run.cancel()
        raise
