#!/usr/bin/env python3
"""Times OpenSpiel's crazy_eights against oddsmith, in cards played a second, and prints a row of CSV.

Needs `pip install open_spiel`, and oddsmith on the PATH. Both play four hands under the same rules, on
one thread. OpenSpiel's loop and its bots are its own C++, and the faster of two of its bots counts.
"""

import csv
import io
import random
import subprocess
import time
from collections.abc import Callable

import pyspiel  # type: ignore[import-not-found]

PLAYERS, TURNS = 4, 5
CARDS, DRAW, PASS, SUITS = range(52), 52, 53, range(54, 58)
GAME = pyspiel.load_game("crazy_eights", {"players": PLAYERS, "max_draw_cards": 5})
COMMAND = f"oddsmith shed --preset crazy-eights --players {PLAYERS} --draw-limit 5 --games 3M --threads 1 --seed 1"


def eager_bot(player: int) -> pyspiel.Bot:
    """Plays a card whenever it can, as oddsmith's `random` does."""
    shuffled = random.Random(player).sample
    order = [*shuffled(CARDS, len(CARDS)), *shuffled(SUITS, len(SUITS)), DRAW, PASS]
    return pyspiel.load_bot("fixed_action_preference", GAME, player, {"actions": ":".join(map(str, order))})


def uniform_bot(player: int) -> pyspiel.Bot:
    return pyspiel.make_uniform_random_bot(player, player)


def openspiel(make_bot: Callable[[int], pyspiel.Bot], games: int = 4000) -> float:
    bots = [make_bot(player) for player in range(PLAYERS)]
    states = [GAME.new_initial_state() for _ in range(games)]
    started = time.perf_counter()
    for seed, state in enumerate(states):
        pyspiel.evaluate_bots(state, bots, seed)
    seconds = time.perf_counter() - started
    return sum(move.player >= 0 and move.action in CARDS for state in states for move in state.full_history()) / seconds


def oddsmith() -> float:
    started = time.perf_counter()
    table = subprocess.run([*COMMAND.split(), "--csv", "--quiet"], check=True, capture_output=True, text=True).stdout
    seconds = time.perf_counter() - started
    plays = next(row for row in csv.DictReader(io.StringIO(table)) if row["metric"] == "plays")
    return int(plays["n"]) * float(plays["mean"]) / seconds


if __name__ == "__main__":
    turns = [(max(openspiel(eager_bot), openspiel(uniform_bot)), oddsmith()) for _ in range(TURNS)]
    theirs, ours = map(max, zip(*turns))
    print(f'"shed, crazy-eights",cards played,OpenSpiel,{theirs:.0f},{ours:.0f},{ours / theirs:.2f}')
