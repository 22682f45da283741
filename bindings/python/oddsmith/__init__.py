"""Monte Carlo simulation, tuning and exact odds for bingo and shedding card games.

There is a function for each question. Settings and options are keywords, with `_` for the command line's `-`:

    answer = oddsmith.simulate("shed", preset="uno", players=3, games=1_000_000, seed=1)
    answer.summary                    # a pandas DataFrame
    answer.estimate("P(turns<50)")    # .value, .low and .high

`oddsmith.shed` seats a bot of your own.
"""

from . import shed
from ._answer import Answer, Estimate
from ._asking import OddsmithWarning, calls, cards, check, compare, load, odds, review, simulate, sweep, tune

__all__ = [
    "Answer",
    "Estimate",
    "OddsmithWarning",
    "calls",
    "cards",
    "check",
    "compare",
    "load",
    "odds",
    "review",
    "shed",
    "simulate",
    "sweep",
    "tune",
]
