"""The functions, against the `oddsmith` command that is installed with them."""

import _thread
import json
import shlex
import subprocess
import sys
import threading
import warnings
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import oddsmith

PROGRAM = Path(sys.executable).with_name("oddsmith")


def command(words: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run([PROGRAM, *shlex.split(words)], capture_output=True, text=True, check=False)


QUESTIONS: dict[str, Callable[[], oddsmith.Answer]] = {
    "shed --preset uno --players 3 --set cards.7.hands=swap --jump-in --games 500 --seed 1": lambda: oddsmith.simulate(
        "shed", preset="uno", players=np.int64(3), settings={"cards.7.hands": "swap"}, jump_in=np.True_, games=5e2, seed=1
    ),
    "bingo --prizes line,full-house --show 'p95(rounds)' --show 'P(winners>1)' --games 500 --seed 1": lambda: oddsmith.simulate(
        "bingo", prizes=["line", "full-house"], show=["p95(rounds)", "P(winners>1)"], games=500, seed=1, title=None
    ),
    "hall --config own.toml --nights 2 --games 20 --seed 1": lambda: oddsmith.simulate(
        "hall", packs={"book": {"cards": 2, "price": 7.5}}, nights=2, games=20, seed=1
    ),
    "sweep shed --vary hand=7,5,3 --vary 'bots=[random],[greedy,random]' --games 200 --seed 1": lambda: oddsmith.sweep(
        "shed", vary={"hand": range(7, 2, -2), "bots": [["random"], ["greedy", "random"]]}, games=200, seed=1
    ),
    "sweep bingo --scenarios rows.csv --games 200 --seed 1": lambda: oddsmith.sweep(
        "bingo", scenarios=pd.DataFrame({"players": [3.0, 9.0], "free_centre": [True, False]}), games=200, seed=1
    ),
    "tune shed --vary hand=2..5 --for-all players=2,3 --maximise 'mean(turns)' --games 300 --seed 1": lambda: oddsmith.tune(
        "shed", vary={"hand": range(2, 6)}, for_all={"players": [2, 3]}, maximize="mean(turns)", games=300, seed=1
    ),
    "review shed --preset mau-mau --for-all players=2,3 --games 300 --seed 1": lambda: oddsmith.review(
        preset="mau-mau", for_all={"players": [2, 3]}, games=300, seed=1
    ),
    "cards shed --preset uno --for-all players=2,3 --title 'My game'": lambda: oddsmith.cards(
        "shed", preset="uno", for_all={"players": [2, 3]}, title="My game"
    ),
    "compare shed --variant 'Big: hand=8 stacking=none' --games 300 --seed 1": lambda: oddsmith.compare(
        "shed", variant={"Big": {"hand": 8, "stacking": "none"}}, games=300, seed=1
    ),
    "compare shed --ranks '1,2,3,Big Wave' --variant \"'cards.Big Wave.copies'=3 hand=4\" --games 300 --seed 1": lambda: oddsmith.compare(
        "shed", ranks=[1, 2, 3, "Big Wave"], variant={"cards.Big Wave.copies": 3, "hand": 4}, games=300, seed=1
    ),
    "sweep hall --vary costs=4,4.25,4.5 --nights 1 --games 5 --seed 1": lambda: oddsmith.sweep(
        "hall", vary={"costs": "4..4.5:0.25"}, nights=1, games=5, seed=1
    ),
    "odds --players 20": lambda: oddsmith.odds(players=20),
    "cards --preset 75-ball --players 4 --seed 1": lambda: oddsmith.cards(preset="75-ball", players=4, seed=1),
}


@pytest.mark.parametrize("words", QUESTIONS)
def test_each_function_saves_the_command_lines_tables(words: str) -> None:
    Path("own.toml").write_text("[packs]\nbook = { cards = 2, price = 7.5 }\n")
    Path("rows.csv").write_text("players,free-centre\n3,true\n9,false\n")
    assert command(f"{words} --out typed").returncode == 0
    answer = QUESTIONS[words]()
    answer.save("asked")
    assert {f"{name}.csv" for name in answer.tables} == {file.name for file in Path("typed").glob("*.csv")}
    for name, table in answer.tables.items():
        typed = Path(f"typed/{name}.csv").read_text()
        assert Path(f"asked/{name}.csv").read_text() == typed
        assert len(table) == len(typed.splitlines()) - 1
    assert str(answer) and "<iframe" in str(answer._repr_html_())


def test_calls_and_check_give_the_command_lines_answers() -> None:
    printed = oddsmith.cards(words=["007", "NA", "Hare, brown", "None", "1.50", "x"], rows=2, columns=2, players=3, seed=1)
    assert set(printed.summary.filter(regex="r.c.").stack()) <= {"007", "NA", "Hare, brown", "None", "1.50", "x"}
    printed.save("party")
    typed = json.loads(command("calls party --where winners=1 --seed 2 --json --out typed").stdout)
    for cards in (printed, "party"):
        assert oddsmith.calls(cards, where="winners=1", seed=2).json == typed
    oddsmith.calls(printed, seed=2).save("party")
    oddsmith.cards(seed=3).save("other")
    with pytest.raises(ValueError, match="holds other cards"):
        oddsmith.calls(printed, seed=2).save("other", force=True)

    Path("twins.csv").write_text("r1c1,r1c2\n1,2\n2,1\n")
    checked = oddsmith.check("twins.csv", rows=1, columns=2)
    assert not checked.ok and checked.json == json.loads(command("check twins.csv --rows 1 --columns 2 --json").stdout)
    assert len(checked.summary) == len(checked.json["faults"]) > 0


def test_calls_never_deals_new_cards() -> None:
    printed = oddsmith.cards(players=3, seed=1)
    printed.save("party")
    code = oddsmith.calls(printed).json["set_code"]
    assert f"Set {code}" in printed.file("cards.html")
    assert oddsmith.calls(printed, sets=1).json["set_code"] == code
    oddsmith.simulate("bingo", games=10, out="played")
    Path("party/cards.csv").unlink()
    for folder in ("party", "played"):
        with pytest.raises(ValueError, match=r"cards\.csv"):
            oddsmith.calls(folder, seed=2)


def test_any_statistic_can_be_had_afterwards() -> None:
    shown = json.loads(command("shed --show 'P(turns<50)' --games 500 --seed 1 --json").stdout)["scenarios"][0]["figures"][0]["estimate"]
    found = oddsmith.simulate("shed", games=500, seed=1).estimate("P(turns<50)")
    assert (found.value, found.low, found.high) == pytest.approx((shown["value"], shown["ci_low"], shown["ci_high"]))
    # Both balls of the only line must be the first two of four.
    assert oddsmith.odds(balls=4, rows=1, columns=2, players=1).estimate("P(rounds<=2)").value == pytest.approx(1 / 6)


def test_tune_says_what_it_chose() -> None:
    def best(target: str) -> oddsmith.Answer:
        return oddsmith.tune("bingo", vary={"players": range(1, 9)}, target=target, exact=True, balls=4, rows=1, columns=2, unique="none")

    assert best("P(rounds<=2)>=0.5").best == {"balls": 4, "rows": 1, "columns": 2, "unique": "none", "players": 4}
    assert best("P(rounds<=2)>=0.99").best is None and not best("P(rounds<=2)>=0.99").ok


def test_the_best_settings_are_the_whole_game_that_was_tuned() -> None:
    tuned = oddsmith.tune("bingo", preset="75-ball", unique="none", vary={"players": range(1, 9)}, target="P(rounds<=35)>=0.8", exact=True)
    typed = json.loads(command("odds --preset 75-ball --players 6 --show 'P(rounds<=35)' --json").stdout)
    expected = typed["scenarios"][0]["figures"][0]["estimate"]["value"]
    assert oddsmith.odds(settings=tuned.best).estimate("P(rounds<=35)").value == pytest.approx(expected)


def test_saving_never_replaces_a_file_of_the_users() -> None:
    answer = oddsmith.simulate("bingo", games=100, seed=1)
    oddsmith.compare("bingo", variant={"rows": 3}, games=100, out="run")
    with pytest.raises(ValueError, match="already holds"):
        answer.save("run")
    answer.save("run", force=True)
    assert {file.name for file in Path("run").glob("[!.]*")} == set(answer.file_names)
    Path("mine").mkdir()
    Path("mine/summary.csv").write_text("mine")
    with pytest.raises(ValueError, match="may be a file of yours"):
        answer.save("mine", force=True)
    assert Path("mine/summary.csv").read_text() == "mine"


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"playrs": 3}, "players"),
        ({"players": 2.5}, "2.5"),
        ({"vary": {"rows": [1, 2]}}, "simulate has no option `vary`"),
        ({"threads": 0}, "`threads` cannot be 0"),
        ({"resume": True}, "give `out` too"),
        ({"config": "none.toml"}, "none.toml"),
    ],
)
def test_bad_input_is_a_value_error(keywords: dict[str, object], words: str) -> None:
    with pytest.raises(ValueError, match=words):
        oddsmith.simulate("bingo", games=10, **keywords)


def test_a_warning_comes_once_and_points_at_the_caller() -> None:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        oddsmith.simulate("bingo", prizes="line,line", games=100)
    assert [(each.category, each.filename) for each in caught] == [(oddsmith.OddsmithWarning, __file__)]


def test_another_thread_can_interrupt_a_run_which_then_resumes() -> None:
    """The other thread could not run at all if the GIL were held."""

    def interrupt_once_it_saves() -> None:
        while not Path("long/run.toml").exists():
            threading.Event().wait(0.01)
        _thread.interrupt_main()

    for resume in (False, True):
        (threading.Timer(0.5, _thread.interrupt_main) if resume else threading.Thread(target=interrupt_once_it_saves)).start()
        with pytest.raises(KeyboardInterrupt):
            oddsmith.simulate("shed", games="100G", seed=1, out="long", resume=resume, quiet=True)
        assert 'status = "partial"' in Path("long/run.toml").read_text()


def test_the_command_has_the_programs_exit_status_and_advice() -> None:
    refused = command("odds --preset 90-ball --players 40")
    assert refused.returncode == 2 and "\n  oddsmith bingo --preset 90-ball --players 40" in refused.stderr
