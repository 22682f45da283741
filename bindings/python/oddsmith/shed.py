"""Games of shed for a bot of your own. docs/python.md describes the actions and the features."""

import secrets
import warnings
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._answer import Estimate
from ._asking import OddsmithWarning, progress_bar
from ._question import Question

__all__ = ["Policy", "Tables", "evaluate"]

#: Takes what `Tables.observe` gives, and returns the number of an action for each table.
Policy: TypeAlias = Callable[[NDArray[np.float32], NDArray[np.bool_]], ArrayLike]

_TABLES_TO_EVALUATE = 4096


class Tables:
    """Holds `n` games, each waiting for your decision. A game that ends is followed by a new one.

    You are player 0. `against` names the built-in bot of the other players, or lists one for each of them.
    With `against="self"`, you make every player's decisions. The other keywords are the game's settings.
    """

    def __init__(self, n: int, *, seed: int | None = None, against: str | Sequence[str] = "greedy", **settings: Any) -> None:
        if "bots" in settings:
            raise ValueError("name the other players' bots with `against`, and not with `bots`")
        if n < 1:
            raise ValueError(f"there cannot be {n} tables; give at least 1")
        #: Equal seeds and equal actions give equal games.
        self.seed = secrets.randbelow(10**12) if seed is None else seed
        self._plays_itself = against == "self"
        # The first bot only holds your place.
        bots = ["random", *([f"{against.rstrip('*')}*"] if isinstance(against, str) else against)]
        question = Question("simulate", "shed", {**settings, "seed": self.seed, "bots": "random" if self._plays_itself else bots})
        self._tables = _native.Tables(question.json(), question.files, n, self._plays_itself)
        for warning in self._tables.warnings:
            warnings.warn(warning, OddsmithWarning, stacklevel=2)
        #: How many play at each table.
        self.players = self._tables.players()
        #: The name of each action, by its number.
        self.actions = self._tables.actions()
        #: The name of each column of an observation.
        self.features = self._tables.features()
        #: For each table, the player who won the game that the last step ended, or else -1.
        self.winners: NDArray[np.int8] = np.full(n, -1, np.int8)

    def __len__(self) -> int:
        return len(self.winners)

    @property
    def to_move(self) -> NDArray[np.int8]:
        """For each table, the player whose decision it is. Against bots it is always 0."""
        return np.frombuffer(self._tables.to_move(), np.int8)

    def observe(self, player: int | None = None) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """What the player who is to move sees (`n` × features), and which actions are legal (`n` × actions).

        When you play every seat, `player` gives another player's view.
        """
        if player is not None and player not in range(self.players if self._plays_itself else 1):
            raise ValueError(f"you do not play for player {player}, so you cannot see that hand")
        seen, legal = self._tables.observe(player)
        return np.frombuffer(seen, np.float32).reshape(len(self), -1), np.frombuffer(legal, np.bool_).reshape(len(self), -1)

    def step(self, actions: ArrayLike) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Takes an action at each table, and plays on to your next decision.

        Returns the rewards, and whether each game ended. The reward is 1 if the player who took the action has won.
        If any action is illegal, it raises ValueError and no table moves.
        """
        numbers = np.asarray(actions)
        if numbers.dtype.kind not in "iu" or numbers.shape != (len(self),):
            raise ValueError(f"give one whole number for each of the {len(self)} tables, and not {numbers.dtype} of shape {numbers.shape}")
        movers = self.to_move
        results = np.frombuffer(self._tables.step(numbers.astype(np.int64, copy=False).tobytes()), np.int8)
        self.winners = results[1::2]
        return (self.winners == movers).astype(np.float32), results[::2] == 1


def evaluate(
    policy: Policy,
    *,
    against: str | Sequence[str] = "greedy",
    games: int = 100_000,
    seed: int | None = None,
    quiet: bool = False,
    **settings: Any,
) -> Estimate:
    """The share of so many games that a policy wins against built-in bots, with its exact 95% interval.

    The starter is drawn for each game. A game that nobody wins counts as not won.
    """
    if against == "self":
        raise ValueError("a policy is evaluated against built-in bots; name one, such as `greedy`")
    if isinstance(games, str) or games < 1 or games != int(games):
        raise ValueError(f"`games` cannot be {games!r}; give a whole number, such as 100_000")
    tables = Tables(min(int(games), _TABLES_TO_EVALUATE), seed=seed, against=against, games=games, **settings)
    with progress_bar(quiet) as bar:
        bar.total = games
        while (scored := tables._tables.games_scored()) < games:
            bar.update(scored - bar.n)
            tables.step(policy(*tables.observe()))
    return Estimate(*tables._tables.share_won())
