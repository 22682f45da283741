"""Answers as ordinary data: typed tables, pickles, and folders."""

import copy
import multiprocessing
import pickle
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from importlib.metadata import requires
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import oddsmith


def test_a_column_has_one_type_in_every_table() -> None:
    answer = oddsmith.sweep("shed", vary={"draw-limit": [1, 2, 3, "unlimited"], "jump-in": [True, False], "hand": [4, 5]}, games=100)
    summary, distributions = answer.summary, answer.tables["distributions"]
    assert set(summary["draw-limit"]) == set(distributions["draw-limit"]) == {"1", "2", "3", "unlimited"}
    assert [str(summary[column].dtype) for column in ["jump-in", "hand", "mean"]] == ["bool", "int64", "float64"]
    assert len(distributions.merge(summary, on=["draw-limit", "jump-in", "hand", "metric"])) == len(distributions)


def test_names_arrive_as_they_were_written() -> None:
    names = ["+2", "1.10", "007", "NA", "=x"]
    answer = oddsmith.simulate("shed", ranks=names, cards={"+2": {"penalty": 2}}, hand=3, per_card=True, games=200)
    assert set(answer.tables["card_power"]["card"]) == set(names)
    assert "'+2" in answer.file("card_power.csv")
    assert set(oddsmith.cards("shed", ranks=names, cards={"+2": {"penalty": 2}}, hand=3).summary["name"]) == set(names)
    printed = oddsmith.cards(words=names, rows=2, columns=2, players=3)
    assert set(oddsmith.calls(printed).summary["ball"]) == set(names)
    assert list(printed.summary["card"]) == [1, 2, 3]
    compared = oddsmith.compare("bingo", variant={"+1": {"players": 6}}, games=100)
    assert set(compared.tables["compare"]["variant"]) == {"+1"}


ANSWERS: dict[str, Callable[[], oddsmith.Answer]] = {
    "simulate": lambda: oddsmith.simulate("hall", nights=2, games=50, seed=1),
    "sweep": lambda: oddsmith.sweep("shed", vary={"hand": [3, 4], "players": [2, 3]}, per_card=True, games=100, seed=1),
    "tune": lambda: oddsmith.tune("bingo", vary={"players": range(1, 9)}, target="mean(rounds)<48", games=2000, seed=1),
    "compare": lambda: oddsmith.compare("shed", variant={"hand": 3}, games=100, seed=1),
    "odds": lambda: oddsmith.odds(players=1),
    "cards": lambda: oddsmith.cards(words=iter("abcdé"), rows=2, columns=2, players=2, seed=1),
}


@pytest.mark.parametrize("name", ANSWERS)
def test_the_numbers_are_those_of_the_files(name: str) -> None:
    answer = ANSWERS[name]()
    answer.save("run")
    for table, frame in answer.tables.items():
        numbers = frame.select_dtypes("number")
        saved = pd.read_csv(f"run/{table}.csv", low_memory=False, float_precision="round_trip")
        assert list(frame.columns) == list(saved.columns)
        assert np.array_equal(numbers.to_numpy(float), saved[numbers.columns].to_numpy(float), equal_nan=True)


@pytest.mark.parametrize("name", ANSWERS)
def test_a_pickled_copied_or_loaded_answer_is_the_same_answer(name: str) -> None:
    answer = ANSWERS[name]()
    answer.save("saved")
    twins = [pickle.loads(pickle.dumps(answer)), copy.copy(answer), copy.deepcopy(copy.deepcopy(answer)), oddsmith.load("saved")]
    for number, twin in enumerate(twins):
        assert (twin.sentences, twin.ok, twin.file_names) == (answer.sentences, answer.ok, answer.file_names)
        assert all(twin.tables[table].equals(frame) for table, frame in answer.tables.items())
        twin.save(f"twin{number}")
        assert all(Path(f"twin{number}", file).read_bytes() == Path("saved", file).read_bytes() for file in answer.file_names)
        if stat := {"simulate": "P(profit<100)", "odds": "P(rounds<=60)"}.get(name):
            assert twin.estimate(stat) == answer.estimate(stat)
    assert twins[0].best == answer.best


def test_a_process_pool_returns_its_answers() -> None:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        answer = pool.submit(oddsmith.simulate, "shed", games=300, seed=1).result()
    assert answer.estimate("P(turns<50)") == oddsmith.simulate("shed", games=300, seed=1).estimate("P(turns<50)")


def test_a_run_folder_loads_without_playing_and_has_every_game(capsys: pytest.CaptureFixture[str]) -> None:
    answer = oddsmith.simulate("shed", games=300, seed=1, records=True, out="my run")
    loaded = oddsmith.load("my run")
    assert "played again" not in capsys.readouterr().err
    for each in (answer, loaded, pickle.loads(pickle.dumps(loaded))):
        assert each.tables["games"]["turns"].mean() == pytest.approx(answer.estimate("mean(turns)").value)
    with pytest.raises(ValueError, match="nowhere"):
        oddsmith.load("nowhere")


def test_saving_keeps_the_games_and_no_answer_gets_those_of_a_later_run() -> None:
    first = oddsmith.simulate("bingo", games=300, seed=1, records=True, out="scratch")
    files = sorted(Path("scratch").iterdir())
    first.save("scratch", force=True)
    assert sorted(Path("scratch").iterdir()) == files
    first.save("kept")
    oddsmith.simulate("bingo", games=50, seed=2, records=True, out="scratch", force=True)
    assert len(oddsmith.load("kept").tables["games"]) == 300
    with pytest.raises(ValueError, match="no longer has the games"):
        first.tables["games"]
    with pytest.raises(ValueError, match="no longer has the games"):
        first.save("too late")


def test_a_keyword_takes_the_place_of_the_same_key_in_settings() -> None:
    more = {"hand": 7, "cards": {"3": {"skip": True}}, "cards.4.copies": 2}
    for keywords in ({"settings": more, "hand": 4}, {"hand": 4, "settings": more}):
        answer = oddsmith.simulate("shed", **keywords, cards={"4": {"penalty": 1}}, games=1)
        played = {key: value for key, value in answer.json["settings"].items() if key.startswith(("hand", "cards."))}
        assert played == {"hand": 4, "cards.4.copies": 2, "cards.4.penalty": 1}


def test_a_range_of_floats_may_pass_through_zero() -> None:
    answer = oddsmith.sweep("hall", vary={"per_player": np.arange(-0.3, 0.15, 0.1)}, nights=1, games=2)
    assert list(answer.summary["per-player"].unique()) == [-0.3, -0.2, -0.1, 0, 0.1]


def test_a_scenario_that_cannot_be_played_is_not_lost_in_silence() -> None:
    assert "hand=500" in str(oddsmith.sweep("shed", vary={"hand": [4, 5, 500]}, games=10))
    with pytest.raises(ValueError, match="missing value"):
        oddsmith.sweep("shed", scenarios=pd.DataFrame({"hand": [4, np.nan, 5]}), games=10)


@pytest.mark.parametrize("kind", [np.float64, np.float32])
def test_the_noise_in_a_float_is_dropped(kind: type) -> None:
    costs: np.ndarray = np.arange(10, 10.95, 0.1, dtype=kind)
    answer = oddsmith.sweep("hall", vary={"costs": costs}, nights=1, games=2)
    assert list(answer.summary["costs"].unique()) == [tenths / 10 for tenths in range(100, 110)]


def test_a_missing_value_is_no_word_and_no_setting() -> None:
    words = pd.Series(["Rain", np.nan, "Sun", None, "Fog", pd.NA, "nan"], dtype=object)
    with pytest.warns(oddsmith.OddsmithWarning, match="left out: 3 of 7"):
        printed = oddsmith.cards(words=words, rows=2, columns=2, players=1)
    assert printed.json["settings"]["words"] == ["Rain", "Sun", "Fog", "nan"]
    with pytest.raises(ValueError, match="missing value"):
        oddsmith.simulate("bingo", title=np.nan, games=1)


def test_a_table_of_songs_comes_back_as_a_playlist() -> None:
    songs = pd.DataFrame({"title": list("ABCDE"), "artist": list("VWXYZ"), "year": range(1990, 1995)})
    orders = oddsmith.calls(oddsmith.cards(words=songs, rows=2, columns=2, players=2))
    assert sorted(orders.file("playlist-1.csv").splitlines()) == sorted(songs.to_csv(index=False).splitlines())
    assert list(orders.tables) == ["calls", "claims"]


def test_a_gap_in_a_table_of_songs_is_no_song_and_makes_no_year_a_float() -> None:
    songs = pd.DataFrame({"title": [*"ABCD", None], "year": [1990, 1991, 1992, None, None]})
    with pytest.warns(oddsmith.OddsmithWarning, match="left out: 1 of 5"):
        printed = oddsmith.cards(words=songs, word_columns=["title", "year"], rows=2, columns=2, players=1)
    assert printed.json["settings"]["words"] == ["A – 1990", "B – 1991", "C – 1992", "D"]


def test_a_notebook_that_drops_the_frame_still_shows_the_sentences() -> None:
    answer = oddsmith.compare("bingo", variant={"<b>": {"players": 50}}, games=200)
    before_the_frame = str(answer._repr_html_()).partition("<iframe")[0]
    assert "With &lt;b&gt;" in before_the_frame and "<b>" not in before_the_frame


def test_the_least_pandas_has_what_scenarios_need() -> None:
    """`DataFrame.map` is new in 2.1."""
    assert "pandas>=2.1" in (requires("oddsmith") or [])
