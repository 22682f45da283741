"""The spaces that `search_benchmark.py` searches, and the truth about each, found by playing all of it."""

import csv
import io
import itertools
import math
import pickle
import subprocess
import tempfile
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

# A good scenario meets the limits, and its objective is within this share of the best one's.
TOLERANCE = 0.03
# Every scenario gets the first number of games. Those that could still be good go on to the next.
STAGES = (2048, 32_768, 262_144, 2_097_152)
# How many standard errors it takes to rule a scenario out.
SURE = 4
# No search uses these seeds, so the truth shares no luck with any.
TRUTH_SEED = 1000
KEPT = Path(__file__).parent.parent / "target" / "search-truth"

Scenario = tuple[str, ...]


class Figure(NamedTuple):
    value: float
    std_err: float


Figures = dict[str, Figure]


class Limit(NamedTuple):
    """A statistic, and the most that it may be."""

    stat: str
    most: float


def oddsmith(arguments: Sequence[str]) -> list[dict[str, str]]:
    """The rows of a command's table. A search that finds nothing exits with 3."""
    ran = subprocess.run(["oddsmith", *arguments, "--csv", "--quiet"], capture_output=True, text=True, check=False)
    if ran.returncode not in (0, 3):
        raise RuntimeError(ran.stderr)
    return list(csv.DictReader(io.StringIO(ran.stdout)))


@dataclass(frozen=True)
class Space:
    name: str
    game: list[str]
    keys: dict[str, list[str]]
    maximise: str
    limits: list[Limit]

    def scenarios(self) -> list[Scenario]:
        return list(itertools.product(*self.keys.values()))

    def scenario(self, row: dict[str, str]) -> Scenario:
        return tuple(row[key] for key in self.keys)

    def vary(self) -> list[str]:
        return [f"--vary={key}={','.join(values)}" for key, values in self.keys.items()]

    def goals(self) -> list[str]:
        return [f"--maximise={self.maximise}", *(f"--target={stat}<={most}" for stat, most in self.limits)]

    def loss(self, figures: Figures, errors: float = 0) -> float:
        """Less is better. The figure is taken to be worse than it looks by so many standard errors."""
        value, std_err = figures[self.maximise]
        return errors * std_err - value

    def excess(self, figures: Figures, errors: float = 0) -> float:
        """By what share the worst limit is passed. It is zero or less if all are met."""
        shares = ((figures[stat].value + errors * figures[stat].std_err) / most - 1 for stat, most in self.limits)
        return max(shares, default=0)

    def play(self, scenarios: Iterable[Scenario], games: int, seed: int) -> dict[Scenario, Figures]:
        stats = [self.maximise, *(limit.stat for limit in self.limits)]
        with tempfile.NamedTemporaryFile("w", suffix=".csv") as table:
            csv.writer(table).writerows([list(self.keys), *scenarios])
            table.flush()
            options = [f"--scenarios={table.name}", f"--games={games}", f"--seed={seed}"]
            rows = oddsmith(["sweep", *self.game, *options, *(f"--show={stat}" for stat in stats)])
        played: dict[Scenario, Figures] = {}
        for row in rows:
            stat = row["metric"] if "(" in row["metric"] else f"mean({row['metric']})"
            if stat in stats and row["mean"]:
                # `edge` has no standard error, but its interval spans about five.
                width = float(row["ci_high"] or math.inf) - float(row["ci_low"] or 0)
                figure = Figure(float(row["mean"]), float(row["std_err"] or width / 5))
                played.setdefault(self.scenario(row), {})[stat] = figure
        return {scenario: figures for scenario, figures in played.items() if len(figures) == len(stats)}


@dataclass(frozen=True)
class Truth:
    space: Space
    good: set[Scenario]

    @staticmethod
    def of(space: Space) -> "Truth":
        """It takes a minute or two, so it is kept under target/."""
        kept = KEPT / f"{zlib.crc32(repr((space, STAGES)).encode()):08x}"
        if not kept.exists():
            KEPT.mkdir(parents=True, exist_ok=True)
            kept.write_bytes(pickle.dumps(good_scenarios(space)))
        return Truth(space, pickle.loads(kept.read_bytes()))

    def meets_the_limits(self, scenario: Scenario) -> bool:
        if scenario in self.good or not self.space.limits:
            return True
        return self.space.excess(self.space.play([scenario], STAGES[-1], TRUTH_SEED)[scenario]) <= 0


def good_scenarios(space: Space) -> set[Scenario]:
    left = space.scenarios()
    for stage, games in enumerate(STAGES):
        played = space.play(left, games, TRUTH_SEED + stage)
        errors = 0 if games == STAGES[-1] else SURE
        meeting = [figures for figures in played.values() if space.excess(figures, errors) <= 0]
        least_loss = min((space.loss(figures, errors) for figures in meeting), default=math.inf)
        left = [
            scenario
            for scenario, figures in played.items()
            if space.excess(figures, -errors) <= 0 and space.loss(figures, -errors) <= least_loss + TOLERANCE * abs(least_loss)
        ]
    return set(left)


def numbers(first: int, last: int, step: int = 1) -> list[str]:
    return [str(number) for number in range(first, last + 1, step)]


SHED_KEYS = {
    "hand": numbers(3, 9),
    "cards.2.penalty": numbers(1, 4),
    "cards.2.copies": numbers(1, 4),
    "cards.A.copies": numbers(0, 3),
    "cards.K.copies": numbers(0, 2),
    "stacking": ["same-rank", "none"],
    "draw-limit": numbers(1, 2),
    "play-drawn": ["false", "true"],
    "after-penalty": ["lose-turn", "play"],
}
BINGO_KEYS = {"rows": numbers(2, 6), "columns": numbers(3, 7), "balls": numbers(42, 122, 2), "players": numbers(5, 100, 5)}
SHED = ["shed", "--players=4", "--decks=1", "--max-turns=300"]

SPACES = [
    Space("shed", SHED, SHED_KEYS, "P(turns>=30 & turns<=45)", []),
    Space("shed with targets", SHED, SHED_KEYS, "mean(overrides)", [Limit("mean(turns)", 45), Limit("edge(winner_seat)", 0.025)]),
    Space("bingo", ["bingo"], BINGO_KEYS, "P(rounds>=28 & rounds<=34 & winners=1)", []),
    Space("bingo with targets", ["bingo"], BINGO_KEYS, "P(rounds>=20)", [Limit("mean(rounds)", 21), Limit("P(winners>1)", 0.12)]),
]
