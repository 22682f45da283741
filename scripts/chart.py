#!/usr/bin/env python3
"""Lifts charts out of a report.html into one SVG file, side by side.

    scripts/chart.py REPORT TITLE… > chart.svg
"""

import html
import re
import sys
import textwrap

WIDTH, HEADING, MARGIN = 440, 66, 14
LINE_HEIGHT, LETTERS_IN_A_LINE = 15, 74


def find(pattern: str, text: str) -> tuple[str, ...]:
    """The groups of the first match."""
    found = re.search(pattern, text)
    if not found:
        sys.exit(f"the report has nothing like {pattern}")
    return found.groups()


def legend_of(figure: str) -> str:
    names = re.findall(r'<span class="(s\d)">(.*?)</span>', figure)
    return "".join(f'<tspan class="{colour} key">■</tspan> {name}\u2003' for colour, name in names)


def panel(figure: str, legend: str) -> tuple[str, float]:
    """The SVG of one figure under its caption and legend, and its height."""
    title, subtitle = find(r"<figcaption>(.*?)<small>(.*?)</small>", figure)
    height, marks = find(r'<svg viewBox="0 0 \d+ ([\d.]+)".*?>(.*)<g class="tips">', figure)
    lines = textwrap.wrap(subtitle, LETTERS_IN_A_LINE)
    wrapped = "".join(f'<text y="{38 + place * LINE_HEIGHT}">{line}</text>' for place, line in enumerate(lines))
    extra = LINE_HEIGHT * len(lines[1:])
    heading = f'<text class="title" y="20">{title}</text>{wrapped}<text y="{58 + extra}">{legend}</text>'
    return f'{heading}<g transform="translate(0 {HEADING + extra})">{marks}</g>', HEADING + extra + float(height)


def main(report: str, *titles: str) -> None:
    with open(report, encoding="utf-8") as file:
        page = file.read()
    figures = {html.unescape(title): figure for figure, title in re.findall(r"(<figure><figcaption>(.*?)<small>.*?</figure>)", page)}
    legends = [legend_of(figures[title]) for title in titles]
    # A legend that the panel before has too is drawn once, across both.
    panels = [panel(figures[title], "" if legend == before else legend) for title, legend, before in zip(titles, legends, ["", *legends])]
    style = "\n".join(re.findall(r"^(?::root \{.*?^\}|(?:svg [.t]|\.s\d|\.grey)[^\n]*)", page.split("<style>")[1], re.MULTILINE | re.DOTALL))
    style += "\nsvg { font-family: sans-serif } svg .key { fill: var(--c) } svg .title { fill: var(--ink); font-size: 14px; font-weight: 600 }"
    width, height = len(panels) * (WIDTH + MARGIN) + MARGIN, max(height for _, height in panels) + MARGIN
    print(f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height:.0f}" viewBox="0 0 {width} {height:.0f}">')
    print(f'<style>{style}</style>\n<rect width="100%" height="100%" fill="#fff"/>')
    for place, (marks, _) in enumerate(panels):
        print(f'<g transform="translate({MARGIN + place * (WIDTH + MARGIN)} 0)">{marks}</g>')
    print("</svg>")


if __name__ == "__main__":
    main(*sys.argv[1:])
