#!/usr/bin/env python3
"""Measures how often `tune --budget` finds a good design, against random search and Optuna's TPE.

Needs `pip install optuna`, and oddsmith on the PATH. It prints a row of CSV for each space and method.
Every method may play 500 games for each scenario of the space, and all play them on oddsmith's engine.
"""

import csv
import math
import random
import sys
from collections.abc import Callable, Sequence

import optuna  # type: ignore[import-not-found, unused-ignore]

from search_spaces import SPACES, Figures, Scenario, Space, Truth, oddsmith

SEEDS = range(1, 11)
GAMES_FOR_EACH_SCENARIO = 500
# The rivals must be told how many scenarios to try. Each count is run, and gets a row of its own.
RANDOM_TRIALS = (300, 2000)
TPE_TRIALS = (300,)

Method = Callable[[Space, int, int], Scenario | None]


def tune(space: Space, budget: int, seed: int) -> Scenario | None:
    arguments = ["tune", *space.game, *space.vary(), *space.goals(), "--budget", str(budget), "--seed", str(seed)]
    return next((space.scenario(row) for row in oddsmith(arguments) if row["chosen"] == "true"), None)


def best_of(space: Space, played: dict[Scenario, Figures]) -> Scenario | None:
    """The best that meets the limits by one standard error. Without that margin, luck would pick many that fail."""
    meeting = [scenario for scenario, figures in played.items() if space.excess(figures, errors=1) <= 0]
    return min(meeting, key=lambda scenario: space.loss(played[scenario]), default=None)


def random_search(trials: int) -> Method:
    def search(space: Space, budget: int, seed: int) -> Scenario | None:
        return best_of(space, space.play(random.Random(seed).sample(space.scenarios(), trials), budget // trials, seed))

    return search


def tpe(trials: int) -> Method:
    def search(space: Space, budget: int, seed: int) -> Scenario | None:
        played: dict[Scenario, Figures] = {}

        def suggest(trial: optuna.Trial, key: str, values: Sequence[str]) -> str:
            is_number = values[0].isdigit()
            return values[trial.suggest_int(key, 0, len(values) - 1)] if is_number else str(trial.suggest_categorical(key, values))

        def loss(trial: optuna.Trial) -> float:
            scenario = tuple(suggest(trial, key, values) for key, values in space.keys.items())
            if scenario not in played:
                played.update(space.play([scenario], budget // trials, seed))
            figures = played.get(scenario)
            trial.set_user_attr("excess", space.excess(figures, errors=1) if figures else math.inf)
            return space.loss(figures) if figures else math.inf

        sampler = optuna.samplers.TPESampler(seed=seed, constraints_func=lambda trial: [trial.user_attrs["excess"]])
        study = optuna.create_study(sampler=sampler)
        # A scenario that it proposes again costs no games, so it may go on, up to three times its trials.
        while len(played) < trials and len(study.trials) < 3 * trials:
            study.optimize(loss, n_trials=1)
        return best_of(space, played)

    return search


def main(names: list[str]) -> None:
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    methods: dict[str, Method] = {"tune": tune}
    methods |= {f"random {trials}": random_search(trials) for trials in RANDOM_TRIALS}
    methods |= {f"tpe {trials}": tpe(trials) for trials in TPE_TRIALS}
    out = csv.writer(sys.stdout, lineterminator="\n")
    out.writerow(["space", "scenarios", "good_scenarios", "method", "seeds", "good_answers", "answers_off_target"])
    for space in SPACES:
        truth, size = Truth.of(space), len(space.scenarios())
        for name, method in methods.items():
            if names and name.split()[0] not in names:
                continue
            answers = [method(space, GAMES_FOR_EACH_SCENARIO * size, seed) for seed in SEEDS]
            good = sum(answer in truth.good for answer in answers)
            off_target = sum(answer is None or not truth.meets_the_limits(answer) for answer in answers)
            out.writerow([space.name, size, len(truth.good), name, len(SEEDS), good, off_target])
            sys.stdout.flush()


if __name__ == "__main__":
    main(sys.argv[1:])
