"""The run folder that an answer came from, which alone has its tallies and the record of every game."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path


@dataclass(frozen=True)
class RunFolder:
    path: Path
    #: The text of its `run.toml`, by which a later run in the same folder is told from this one.
    settings: str
    has_records: bool

    @staticmethod
    def at(folder: str | PathLike[str]) -> "RunFolder | None":
        path = Path(folder).resolve()
        settings = _settings_in(path)
        return None if settings is None else RunFolder(path, settings, (path / "games.csv").exists() and _asks_for_records(settings))

    @property
    def is_unchanged(self) -> bool:
        return _settings_in(self.path) == self.settings

    def games_file(self) -> Path:
        file = self.path / "games.csv"
        if not (self.is_unchanged and file.exists()):
            raise ValueError(f"{self.path} no longer has the games of this answer; run it again, with an `out` of its own")
        return file


def _settings_in(folder: Path) -> str | None:
    file = folder / "run.toml"
    return file.read_text(encoding="utf-8") if file.exists() else None


def _asks_for_records(settings: str) -> bool:
    return "records = true" in settings.splitlines()
