#!/usr/bin/env python3
"""Times `oddsmith.shed.Tables` against RLCard's UNO, in decisions a second, and prints CSV.

Needs `pip install rlcard`, and the oddsmith package. Both have two players, as RLCard's UNO does, and one thread.
Every decision is made at random in Python, from an observation. Decisions of built-in bots are not counted.
"""

import time
from collections.abc import Callable

import numpy as np
import rlcard  # type: ignore[import-not-found, import-untyped, unused-ignore]

import oddsmith

TURNS, SECONDS, TABLES = 5, 1.0, 1024

#: Does a little work, and returns how many decisions that was.
Work = Callable[[], int]


def with_rlcard() -> Work:
    """The loop of RLCard's `RandomAgent`, which keeps no trajectories and so is faster than its `run`."""
    env = rlcard.make("uno", config={"seed": 1})

    def play_a_game() -> int:
        (state, _), decisions = env.reset(), 0
        while not env.is_over():
            state, _ = env.step(np.random.choice(list(state["legal_actions"].keys())))
            decisions += 1
        return decisions

    return play_a_game


def with_tables(against: str) -> Work:
    tables, rng = oddsmith.shed.Tables(TABLES, seed=1, preset="uno", players=2, against=against), np.random.default_rng(1)
    row_starts = np.arange(TABLES) * len(tables.actions)

    def step() -> int:
        _, legal = tables.observe()
        # The legal actions of all the tables in one list, from which each table takes one of its own, with equal chances.
        places = np.flatnonzero(legal)
        counts = np.bincount(places // legal.shape[1])
        chosen = places[counts.cumsum() - 1 - (rng.random(TABLES) * counts).astype(int)]
        tables.step(chosen - row_starts)
        return TABLES

    return step


def speed(work: Work) -> float:
    began, decisions = time.perf_counter(), 0
    while (seconds := time.perf_counter() - began) < SECONDS:
        decisions += work()
    return decisions / seconds


def main() -> None:
    sides = {"RLCard": with_rlcard(), "Tables against itself": with_tables("self"), "Tables against random": with_tables("random")}
    turns = [{name: speed(work) for name, work in sides.items()} for _ in range(TURNS)]
    best = {name: max(turn[name] for turn in turns) for name in sides}
    print("work,decisions_per_second,ratio")
    for name, decisions in best.items():
        print(f"{name},{decisions:.0f},{decisions / best['RLCard']:.1f}")


if __name__ == "__main__":
    main()
