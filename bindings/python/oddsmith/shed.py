"""Games of shed for a bot of your own. docs/python.md describes the actions and the features."""

import copy
import secrets
import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._answer import Answer, Estimate
from ._asking import OddsmithWarning, checked_threads, follow, progress_bar
from ._question import Question, key_of, options

__all__ = ["Evaluation", "Policy", "Tables", "evaluate"]

#: Takes what `Tables.observe` gives, and returns the number of an action for each table.
Policy: TypeAlias = Callable[[NDArray[np.float32], NDArray[np.bool_]], ArrayLike]

_TABLES_TO_EVALUATE = 4096
#: These settings change no game, and only say what a run measures.
_MEASURING = ("detail", "per-card")
#: The options of `simulate` that `evaluate` takes too.
_OPTIONS_TO_EVALUATE = ("games", "seed", "show", "confidence", "title")


class Tables:
    """Holds `n` games, each waiting for your decision. A game that ends is followed by a new one.

    You are player 0. `against` names the built-in bot of the other players, or lists one for each of them.
    With `against="self"`, you make every player's decisions. The other keywords are the game's settings.
    """

    def __init__(self, n: int, *, seed: int | None = None, against: str | Sequence[str] = "greedy", **settings: Any) -> None:
        if n < 1:
            raise ValueError(f"there cannot be {n} tables; give at least 1")
        for name in settings:
            if key_of(name) in (*_MEASURING, *options()["simulate"]):
                warnings.warn(f"tables measure nothing, so they ignore `{name}`; `evaluate` does", OddsmithWarning, stacklevel=2)
        seed = secrets.randbelow(10**12) if seed is None else seed
        bots = ["random"] if against == "self" else ["random", *_opponents(against)]
        self._open(n, _question({**settings, "games": None}, seed, bots), seed, plays_itself=against == "self")

    def _open(self, n: int, question: Question, seed: int, plays_itself: bool) -> None:
        #: Equal seeds and equal actions give equal games.
        self.seed = seed
        self._plays_itself = plays_itself
        self._tables = _native.Tables(question.json(), question.files, n, plays_itself)
        for warning in self._tables.warnings:
            warnings.warn(warning, OddsmithWarning, stacklevel=3)
        #: How many play at each table.
        self.players = self._tables.players()
        #: The name of each action, by its number.
        self.actions = self._tables.actions()
        #: The name of each column of an observation.
        self.features = self._tables.features()
        self._clear_results(n)

    def _clear_results(self, n: int) -> None:
        #: For each table, the player who won the game that the last step ended, or else -1.
        self.winners: NDArray[np.int8] = np.full(n, -1, np.int8)
        #: For each table, whether the last step ended its game only because `max_turns` was reached.
        self.truncated: NDArray[np.bool_] = np.zeros(n, np.bool_)
        #: Tables × players: the points left in each hand of a game that the last step ended, or else 0.
        self.points: NDArray[np.int32] = np.zeros((n, self.players), np.int32)

    def __deepcopy__(self, memo: dict[int, Any]) -> "Tables":
        twin = object.__new__(type(self))
        memo[id(self)], memo[id(self._tables)] = twin, self._tables.copy()
        vars(twin).update(copy.deepcopy(vars(self), memo))
        return twin

    def __copy__(self) -> "Tables":
        """A copy never shares its games."""
        return copy.deepcopy(self)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_tables": {"settings": self._tables.settings, "positions": self._tables.positions()}}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        question = Question("simulate", "shed", {"config": "settings.toml", "seed": self.seed})
        files = {"settings.toml": state["_tables"]["settings"].encode()}
        self._tables = _native.Tables(question.json(), files, len(self), self._plays_itself)
        self._tables.resume(state["_tables"]["positions"])

    def __len__(self) -> int:
        return len(self.winners)

    @property
    def to_move(self) -> NDArray[np.int8]:
        """For each table, the player whose decision it is. Against bots it is always 0."""
        return np.frombuffer(self._tables.to_move(), np.int8)

    @property
    def rewards(self) -> NDArray[np.float32]:
        """Tables × players: 1 for the winner of each game that the last step ended, whoever's action ended it."""
        return np.asarray(self.winners[:, None] == np.arange(self.players), np.float32)

    def observe(self, player: int | None = None) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """What the player who is to move sees (`n` × features), and which actions are legal (`n` × actions).

        When you play every seat, `player` gives another player's view.
        """
        if player is not None:
            self._check_may_see(player)
        seen, legal = self._tables.observe(player)
        return np.frombuffer(seen, np.float32).reshape(len(self), -1), np.frombuffer(legal, np.bool_).reshape(len(self), -1)

    def observe_ended(self, player: int = 0) -> NDArray[np.float32]:
        """What a player saw last of each game that the last step ended (`n` × features). The other rows are 0."""
        self._check_may_see(player)
        return np.frombuffer(self._tables.observe_ended(player), np.float32).reshape(len(self), -1)

    def _check_may_see(self, player: int) -> None:
        if player not in range(self.players if self._plays_itself else 1):
            raise ValueError(f"you do not play for player {player}, so you cannot see that hand")

    def step(self, actions: ArrayLike) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Takes an action at each table, and plays on to your next decision.

        Returns the rewards, and whether each game ended. The reward is 1 if the player who took the action has won.
        If any action is illegal, it raises ValueError and no table moves.
        """
        numbers = np.asarray(actions)
        if numbers.dtype.kind not in "iu" or numbers.shape != (len(self),):
            raise ValueError(f"give one whole number for each of the {len(self)} tables, and not {numbers.dtype} of shape {numbers.shape}")
        movers = self.to_move
        ended = np.frombuffer(self._tables.step(numbers.astype(np.int64, copy=False).tobytes()), np.int32)
        ended = ended.reshape(-1, 3 + self.players)
        places, done = ended[:, 0], np.zeros(len(self), np.bool_)
        self._clear_results(len(self))
        done[places] = True
        self.winners[places] = ended[:, 1]
        self.truncated[places] = ended[:, 2]
        self.points[places] = ended[:, 3:]
        return (self.winners == movers).astype(np.float32), done


class Evaluation(Answer, Estimate):
    """The usual answer about a policy's games. It is also the estimate of the share of them that the policy won."""

    def __init__(self, reply: _native.Reply, given_settings: Mapping[str, Any], share: Estimate) -> None:
        Answer.__init__(self, reply, given_settings)
        vars(self).update(vars(share))

    def __str__(self) -> str:
        return "\n".join([f"The policy's share of the games won: {Estimate.__str__(self)}", *self.sentences])


def evaluate(
    policy: Policy,
    *,
    against: str | Sequence[str] = "greedy",
    games: int = 100_000,
    seed: int | None = None,
    confidence: float = 0.95,
    threads: int | None = None,
    quiet: bool = False,
    **settings: Any,
) -> Evaluation:
    """Has a policy play `games` games against built-in bots, and measures them as `simulate` would.

    The result's `value`, `low` and `high` are the share of the games that the policy won, with its exact interval.
    The starter is drawn for each game. A game that nobody wins counts as not won.
    """
    if against == "self":
        raise ValueError("a policy is evaluated against built-in bots; name one, such as `greedy`")
    if isinstance(games, str) or games < 1 or games != int(games):
        raise ValueError(f"`games` cannot be {games!r}; give a whole number, such as 100_000")
    for name in settings:
        if key_of(name) in options()["simulate"] and key_of(name) not in _OPTIONS_TO_EVALUATE:
            raise ValueError(f"evaluate has no option `{name}`; leave it out")
    seed = secrets.randbelow(10**12) if seed is None else seed
    # This strategy only holds the policy's place, under that name.
    more = {**(settings.pop("settings", None) or {}), "strategy.policy.like": "random"}
    keywords = {**settings, "settings": more, "games": games, "confidence": confidence}
    bots = ["policy", *_opponents(against)]
    question, tables = _question(keywords, seed, bots), object.__new__(Tables)
    tables._open(min(int(games), _TABLES_TO_EVALUATE), question, seed, plays_itself=False)
    threads = checked_threads(threads)

    # A mistake in what is asked must show before the policy's games, and not after them.
    trial = _question({**keywords, "games": 1}, seed, bots)
    follow(_native.Run(trial.json(), trial.files, 1, None, False, False), quiet=True, stacklevel=None)
    with progress_bar(quiet) as bar:
        bar.total = games
        while (scored := tables._tables.games_scored()) < games:
            bar.update(scored - bar.n)
            tables.step(policy(*tables.observe()))
    reply = follow(_native.Run.measure(tables._tables, question.json(), question.files, threads), quiet=True, stacklevel=None)
    for warning in reply.warnings():
        if warning not in tables._tables.warnings:
            warnings.warn(warning, OddsmithWarning, stacklevel=2)
    return Evaluation(reply, {}, Estimate(*tables._tables.share_won(confidence)))


def _opponents(against: str | Sequence[str]) -> list[str]:
    if len(against) == 0:
        raise ValueError("`against` is empty; name the other players' bot, such as `greedy`")
    return [f"{against.rstrip('*')}*"] if isinstance(against, str) else list(against)


def _question(keywords: Mapping[str, Any], seed: int, bots: list[str]) -> Question:
    """The first of the bots only holds your place."""
    if "bots" in keywords:
        raise ValueError("name the other players' bots with `against`, and not with `bots`")
    return Question("simulate", "shed", {**keywords, "seed": seed, "bots": bots})
