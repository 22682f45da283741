#!/usr/bin/env python3
"""Writes results/speed.csv and results/hardware.txt into docs/speed.md, between its two markers."""

import csv
import re
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def rounded(figure: float) -> str:
    return f"{float(f'{figure:.3g}'):,g}"


def rate(text: str) -> str:
    figure = float(text)
    scale, suffix = next((pair for pair in [(1e6, " M"), (1e3, " k")] if figure >= pair[0]), (1, ""))
    return rounded(figure / scale) + suffix


with open(ROOT / "results/speed.csv", encoding="utf-8") as file:
    lines = [
        f"| {row['work']} | {row['peer']} | {row['unit']} | {rate(row['peer_per_second'])} "
        f"| {rate(row['oddsmith_per_second'])} | {rounded(float(row['ratio']))} × |"
        for row in csv.DictReader(file)
    ]
hardware = (ROOT / "results/hardware.txt").read_text(encoding="utf-8").strip()
table = "\n".join([hardware, "", "| work | compared with | unit | that, a second | the work, a second | ratio |", "|---|---|---|--:|--:|--:|", *lines])
page = ROOT / "docs/speed.md"
text = re.sub(r"(?<=<!-- table -->\n).*?(?=<!-- end -->)", lambda _: table + "\n", page.read_text(encoding="utf-8"), flags=re.DOTALL)
page.write_text(text, encoding="utf-8")
