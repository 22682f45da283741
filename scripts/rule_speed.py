#!/usr/bin/env python3
"""Times each preset of shed, an invented game, and `uno` with each further rule, against plain `uno`. Prints CSV.

    scripts/rule_speed.py [SIMD_LEVEL…]

Needs oddsmith on the PATH. Games differ in length, so a speed is the cards moved in a second: dealt, played and drawn.
"""

import csv
import io
import json
import shlex
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

TURNS = 5
CARDS_TO_MOVE = 20_000_000
UNO = "--preset uno"
FERRY = Path(__file__).resolve().parent.parent / "tests/data/ferry/ferry.toml"
PRESETS = ["classic", "crazy-eights", "mau-mau", "switch", "pesten", "no-mercy", "prsi", "makao", "whot", "taki"]
FURTHER_RULES = [
    "--out-at 60",
    "--play-on",
    "--call-fine 2",
    "--challenge",
    "--skip-stacking add",
    "--runs",
    "--multiples any",
    "--jump-in",
    "--play-drawn must",
    "--set cards.7.hands=swap",
    "--set cards.7.sheds-suit=true",
    "--set cards.7.opens-suit=true",
    "--set cards.7.deflect=true",
    "--set cards.7.skip=2",
    "--set cards.7.draw=1",
    "--set cards.7.discard=1",
    "--set cards.7.give=1",
    "--set cards.7.take=1",
    "--set cards.7.miss=1",
    "--set cards.wild4.penalty-to=chosen",
    "--set cards.wild.request=roulette",
]
GAMES = {
    **{preset: f"--preset {preset}" for preset in PRESETS},
    "Last Ferry": f"--config {shlex.quote(str(FERRY))} --deals 0 --scoring winner",
    **{f"uno {rule.replace('--set ', '')}": f"{UNO} {rule}" for rule in FURTHER_RULES},
}
MODES = {"plain": "", "greedy, detail and per-card": "--bots greedy --detail --per-card"}


def shed(arguments: str) -> str:
    command = ["oddsmith", "shed", *shlex.split(arguments), "--seed=1", "--threads=1", "--quiet"]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


@dataclass
class Side:
    arguments: str
    cards_in_a_game: float

    @staticmethod
    def of(arguments: str) -> "Side":
        sample = f"{arguments.replace(' --detail', '')} --detail --games 10k"
        means = {row["metric"]: row["mean"] for row in csv.DictReader(io.StringIO(shed(f"{sample} --csv")))}
        settings = json.loads(shed(f"{arguments} --games 1 --json"))["settings"]
        return Side(arguments, settings["players"] * settings["hand"] + float(means["plays"]) + float(means["draws"]))

    def cards_per_second(self) -> float:
        games, started = round(CARDS_TO_MOVE / self.cards_in_a_game), time.perf_counter()
        shed(f"{self.arguments} --games {games} --csv")
        return games * self.cards_in_a_game / (time.perf_counter() - started)


print("game,mode,simd,uno_per_second,game_per_second,ratio")
for level in sys.argv[1:] or ["avx2"]:
    for mode, options in MODES.items():
        uno = Side.of(f"{UNO} {options} --simd {level}")
        for name, rules in GAMES.items():
            game = Side.of(f"{rules} {options} --simd {level}")
            timings = [(uno.cards_per_second(), game.cards_per_second()) for _ in range(TURNS)]
            base, own = (max(speeds) for speeds in zip(*timings))
            print(f'{name},"{mode}",{level},{base:.0f},{own:.0f},{own / base:.2f}', flush=True)
