"""Bots in Python."""

import _thread
import copy
import math
import pickle
import subprocess
import sys
import threading
from typing import Any

import numpy as np
import pytest
from numpy.typing import NDArray
from pettingzoo.test import api_test, seed_test  # type: ignore[import-untyped, unused-ignore]

import oddsmith
from oddsmith.pettingzoo import ShedEnv
from oddsmith.shed import Policy, Tables, evaluate


def at_random(actions: list[str]) -> Policy:
    """It plays a card whenever it can. Where no card has a copy, that is what the bot `random` does."""
    rng, is_a_card = np.random.default_rng(1), np.char.startswith(actions, "play ")

    def policy(_: NDArray[np.float32], legal: NDArray[np.bool_]) -> NDArray[np.intp]:
        return np.asarray(((1 + rng.random(legal.shape) + is_a_card) * legal).argmax(axis=1))

    return policy


@pytest.mark.parametrize("hand", [1, 5])
def test_a_policy_that_plays_like_a_bot_wins_as_often_as_that_bot(hand: int) -> None:
    """With one card, many games end before the policy has a decision, and those must count too."""
    rules, games = {"preset": "crazy-eights", "players": 3, "hand": hand}, 6000
    found = evaluate(at_random(Tables(1, **rules).actions), against="greedy", games=games, seed=1, **rules)  # type: ignore[arg-type]
    expected = oddsmith.simulate("shed", bots="random,greedy*", games=games, seed=2, **rules).estimate("P(winner_player=1)")
    assert found.std_err and expected.std_err and found.low and found.high
    assert abs(found.value - expected.value) < 4 * math.hypot(found.std_err, expected.std_err)
    assert found.low < found.value < found.high and found.value * games == pytest.approx(round(found.value * games))


def test_an_observation_accounts_for_every_card_and_a_win_is_rewarded() -> None:
    tables = Tables(64, seed=1, preset="uno", players=3, against="self", jump_in=True, settings={"cards.7.hands": "swap"})
    policy, wins = at_random(tables.actions), 0.0

    def total(seen: NDArray[np.float32], *starts: str) -> list[float]:
        return list(seen[:, [name.startswith(starts) for name in tables.features]].sum(axis=1))

    for _ in range(150):
        seen, legal = tables.observe()
        assert total(seen, "top ", "discarded ", "cards of seat", "cards in the pack") == [108] * 64
        assert total(seen, "hand ") == total(seen, "cards of seat +0")
        movers = tables.to_move
        reward, done = tables.step(policy(seen, legal))
        assert list(reward) == list(done & (tables.winners == movers))
        wins += reward.sum()
    assert wins > 64


def test_an_illegal_action_changes_nothing() -> None:
    tables, twin = Tables(8, seed=1), Tables(8, seed=1)
    legal = tables.observe()[1]
    good = legal.argmax(axis=1)
    for last, words in ((legal[-1].argmin(), "table 7: action .* is not legal"), (-1, "no action -1"), (10**6, "no action")):
        with pytest.raises(ValueError, match=words):
            tables.step([*good[:-1], last])
    for wrong in (good[:3], good * 1.0):
        with pytest.raises(ValueError, match="one whole number for each of the 8 tables"):
            tables.step(wrong)
    tables.step(good)
    twin.step(good)
    assert np.array_equal(tables.observe()[0], twin.observe()[0])


def test_what_cannot_be_played_or_seen_is_refused() -> None:
    with pytest.raises(ValueError, match="cannot see that hand"):
        Tables(1).observe(player=1)
    with pytest.raises(ValueError, match="no matches"):
        Tables(1, match=100)
    with pytest.raises(ValueError, match="greedy"):
        Tables(1, against="gredy")


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("settings", [{"preset": "uno"}, {"preset": "no-mercy", "players": 3}, {"max_turns": 20, "render_mode": "ansi"}])
def test_pettingzoo_accepts_the_environment(settings: dict[str, Any]) -> None:
    api_test(ShedEnv(**settings), num_cycles=300)
    seed_test(lambda: ShedEnv(**settings), num_cycles=50)


#: No card may be the last, and the pack runs out.
BLOCKED: dict[str, Any] = {
    "ranks": ["A", "B"],
    "cards": {rank: {"may-finish": False} for rank in "AB"},
    "hand": 2,
    "empty_pack": "pass",
}


def first_legal(_: NDArray[np.float32], legal: NDArray[np.bool_]) -> NDArray[np.intp]:
    return np.asarray(legal.argmax(axis=1))


def test_a_policy_gets_the_usual_figures() -> None:
    rules: dict[str, Any] = {"preset": "crazy-eights", "players": 3, "detail": True, "per_card": True, "games": 4000}
    found = evaluate(at_random(Tables(1, preset="crazy-eights", players=3).actions), seed=1, show="p95(turns)", **rules)
    expected = oddsmith.simulate("shed", bots="random,greedy*", seed=2, **rules)
    for stat in ("mean(turns)", "mean(options)", "worth(8)"):
        own, other = found.estimate(stat), expected.estimate(stat)
        assert own.std_err and other.std_err and abs(own.value - other.value) < 4 * math.hypot(own.std_err, other.std_err)
    assert "card_power" in found.tables and "policy takes" in str(found) and found.summary["metric"][0] == "p95(turns)"
    assert "run.toml" not in found.file_names and "strategy.policy" not in found.file("report.html")
    twin = pickle.loads(pickle.dumps(found))
    assert (twin.value, twin.estimate("worth(8)")) == (found.value, found.estimate("worth(8)"))


@pytest.mark.parametrize("against", ["random", "search", "fitted"])
def test_the_games_that_are_measured_are_those_that_the_policy_played(against: str) -> None:
    found = evaluate(first_legal, against=against, games=12, seed=1, preset="mau-mau", jump_in=against == "random")
    assert found.estimate("P(winner_player=1)").value == pytest.approx(found.value)


def test_evaluate_ignores_nothing() -> None:
    usual, wide = (evaluate(first_legal, games=200, seed=1, confidence=level) for level in (0.95, 0.999))
    assert wide.low and usual.low and wide.low < usual.low and wide.value == usual.value
    for keywords, words in (({"against": []}, "is empty"), ({"precision": "turns=1"}, "no option"), ({"show": "trns"}, "turns")):
        with pytest.raises(ValueError, match=words):
            evaluate(lambda *_: pytest.fail("it must be refused before the first game"), games=10, **keywords)
    with pytest.warns(oddsmith.OddsmithWarning, match="ignore `detail`"):
        Tables(1, detail=True)


@pytest.mark.parametrize("against", ["greedy", "self"])
def test_a_copy_of_some_tables_plays_on_alike_and_apart(against: str) -> None:
    tables = Tables(16, against=against, preset="no-mercy", players=3, max_turns=30, settings={"cards.3.skip": 1})
    while not tables.step(first_legal(*tables.observe()))[1].any():
        pass
    twins, last = [pickle.loads(pickle.dumps(tables)), copy.deepcopy(tables), copy.copy(tables)], tables.observe_ended()
    assert last.any() and all(np.array_equal(twin.observe_ended(), last) for twin in twins)

    def play_on(own: Tables) -> list[Any]:
        return [(own.step(first_legal(*own.observe()))[0].tolist(), own.observe()[0].tolist()) for _ in range(40)]

    expected = play_on(tables)
    assert all(play_on(twin) == expected for twin in twins)


def test_a_game_that_is_cut_short_is_told_from_one_that_is_blocked_or_won() -> None:
    def endings(**rules: Any) -> set[tuple[bool, bool]]:
        tables, seen = Tables(64, seed=1, against="self", **rules), set()
        for _ in range(100):
            done = tables.step(first_legal(*tables.observe()))[1]
            seen |= set(zip(tables.winners[done] >= 0, tables.truncated[done], strict=True))
            assert not tables.truncated[~done].any() and not tables.points[~done].any()
        return seen

    assert endings(max_turns=3) == {(False, True)}
    assert endings(**BLOCKED) == {(False, False)}
    assert endings(hand=2) == {(True, False)}


def test_the_winner_by_knock_out_is_rewarded_and_points_are_given() -> None:
    tables = Tables(8, seed=1, against="self", preset="uno", players=2, out_at=9)
    draws, done = np.full(8, tables.actions.index("draw")), np.zeros(8, bool)
    while not done.any():
        legal, movers = tables.observe()[1], tables.to_move
        done = tables.step(np.where(legal[np.arange(8), draws], draws, legal.shape[1] - 1 - legal[:, ::-1].argmax(axis=1)))[1]
    assert np.array_equal(tables.winners[done], 1 - movers[done])
    assert np.array_equal(tables.rewards.sum(axis=1), done) and tables.rewards[done, tables.winners[done]].all()
    assert (tables.points[done, movers[done]] > 0).all()


def test_making_tables_can_be_interrupted() -> None:
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        # Left alone, it would take hours.
        Tables(200_000, against="search", players=6)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_too_many_tables_for_the_memory_are_a_memory_error() -> None:
    program = """
import os, resource, oddsmith
used = int(open("/proc/self/statm").read().split()[0]) * os.sysconf("SC_PAGE_SIZE")
resource.setrlimit(resource.RLIMIT_AS, (used + 200_000_000, resource.RLIM_INFINITY))
oddsmith.shed.Tables(1_000_000)
"""
    assert "MemoryError: could not make 1,000,000 tables" in subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=False).stderr


def play_out(env: ShedEnv) -> None:
    while not any([*env.terminations.values(), *env.truncations.values()]):
        env.step(int(env.observe(env.agent_selection)["action_mask"].argmax()))


def test_the_environment_shows_the_end_of_a_game_that_is_cut_short() -> None:
    env = ShedEnv(max_turns=4, render_mode="ansi")
    env.reset(seed=1)
    twins = [copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    for each in (env, *twins):
        play_out(each)
    assert all(env.truncations.values()) and not any(env.terminations.values())
    last = env.observe("player_0")["observation"]
    assert last[env.features.index("cards of seat +0")] > 0 and "cards of seat +1" in str(env.render())
    assert all(np.array_equal(twin.observe("player_0")["observation"], last) for twin in twins)


def test_a_blocked_game_has_ended() -> None:
    env = ShedEnv(**BLOCKED)
    env.reset(seed=1)
    play_out(env)
    assert all(env.terminations.values()) and not any(env.truncations.values()) and not any(env.rewards.values())
