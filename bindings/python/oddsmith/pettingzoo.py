"""Shed as a PettingZoo environment. It needs the extra of that name: `pip install '.[pettingzoo]'`."""

from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv  # type: ignore[import-untyped, unused-ignore]

from .shed import Tables

__all__ = ["ShedEnv"]

Observation = dict[str, NDArray[Any]]


class ShedEnv(AECEnv[str, Observation, int]):  # type: ignore[misc, unused-ignore]
    """One game at a time, with an agent for each player. The keywords are the game's settings.

    The winner gets a reward of 1. A game that is stopped at `max_turns` is truncated. Once a game is over, each agent's
    info has the `points` left in its hand.
    """

    metadata: ClassVar[dict[str, Any]] = {"name": "oddsmith_shed_v0", "render_modes": ["ansi", "human"], "is_parallelizable": False}  # type: ignore[misc, unused-ignore]

    def __init__(self, render_mode: str | None = None, **settings: Any) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"`render_mode` cannot be {render_mode!r}; give 'ansi', 'human' or None")
        if settings.keys() & {"bots", "against"}:
            raise ValueError("every player here is an agent of yours; leave out `bots` and `against`, or use `Tables`")
        self.render_mode = render_mode
        self._is_over = False
        self._settings = settings
        self._seeds = np.random.default_rng(settings.pop("seed", None))
        self._table = Tables(1, against="self", **settings)
        #: The names of the actions, and of the columns of an observation.
        self.actions, self.features = self._table.actions, self._table.features
        self.possible_agents = [f"player_{number}" for number in range(self._table.players)]
        self.action_spaces = {agent: spaces.Discrete(len(self.actions)) for agent in self.possible_agents}
        self.observation_spaces = {agent: self._observation_space() for agent in self.possible_agents}

    def _observation_space(self) -> spaces.Dict:
        observation = spaces.Box(0, 2**24, (len(self.features),), np.float32)
        return spaces.Dict({"observation": observation, "action_mask": spaces.Box(0, 1, (len(self.actions),), np.int8)})

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._seeds = np.random.default_rng(seed)
        self._table = Tables(1, against="self", seed=int(self._seeds.integers(10**12)), **self._settings)
        self._is_over = False
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.possible_agents[self._table.to_move[0]]

    def observe(self, agent: str) -> Observation:
        player = self.possible_agents.index(agent)
        if self._is_over:
            # The table already holds the next game.
            return {"observation": self._table.observe_ended(player)[0], "action_mask": np.zeros(len(self.actions), np.int8)}
        seen, legal = self._table.observe(player)
        return {"observation": seen[0], "action_mask": legal[0].astype(np.int8)}

    def step(self, action: int | None) -> None:
        if self._is_over:
            self._was_dead_step(action)  # type: ignore[arg-type, unused-ignore]
            return
        self._is_over = bool(self._table.step(np.reshape(np.array(action), -1))[1][0])
        if self._is_over:
            self._settle()
        else:
            self.agent_selection = self.possible_agents[self._table.to_move[0]]
        if self.render_mode == "human":
            self.render()

    def _settle(self) -> None:
        table = self._table
        self.rewards = {agent: float(reward) for agent, reward in zip(self.agents, table.rewards[0], strict=True)}
        self.infos = {agent: {"points": int(points)} for agent, points in zip(self.agents, table.points[0], strict=True)}
        (self.truncations if table.truncated[0] else self.terminations).update(dict.fromkeys(self.agents, True))
        self._accumulate_rewards()

    def render(self) -> str | None:
        """What the agent who is to move sees. `ansi` returns it, and `human` prints it."""
        if self.render_mode is None:
            return None
        seen = zip(self.features, self.observe(self.agent_selection)["observation"], strict=True)
        lines = [f"{name}: {value:g}" for name, value in seen if value and not name.startswith("discarded ")]
        text = "\n".join([f"{self.agent_selection}{', as the game ended' if self._is_over else ' is to move'}", *lines])
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """It holds nothing that must be released."""
