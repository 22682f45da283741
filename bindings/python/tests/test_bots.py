"""Bots in Python."""

import math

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
@pytest.mark.parametrize("settings", [{"preset": "uno"}, {"preset": "no-mercy", "players": 3}, {"max_turns": 20}])
def test_pettingzoo_accepts_the_environment(settings: dict[str, object]) -> None:
    api_test(ShedEnv(**settings), num_cycles=300)
    seed_test(lambda: ShedEnv(**settings), num_cycles=50)
