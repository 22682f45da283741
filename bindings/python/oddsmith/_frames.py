"""An answer's tables as DataFrames."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from . import _native
from ._folder import RunFolder

if TYPE_CHECKING:
    import pandas as pd


class Frames(Mapping[str, "pd.DataFrame"]):
    """Builds each table when it is first asked for, since some are large."""

    def __init__(self, reply: _native.Reply, folder: RunFolder | None) -> None:
        self._reply = reply
        self._folder = folder
        files = [name for name in reply.file_names() if name.endswith(".csv") and not name.startswith("playlist-")]
        self._names = [name.removesuffix(".csv") for name in files] + (["games"] if folder and folder.has_records else [])
        self._built: dict[str, pd.DataFrame] = {}

    def __getitem__(self, name: str) -> "pd.DataFrame":
        # It is imported here so that the `oddsmith` command starts quickly.
        import pandas as pd

        if name not in self._names:
            raise KeyError(f"there is no table {name}; this answer has {', '.join(self._names)}")
        if name in self._built:
            return self._built[name]
        if name == "games" and self._folder:
            # Only the folder has every game. The file holds nothing but whole numbers.
            self._built[name] = pd.read_csv(self._folder.games_file(), low_memory=False)
        else:
            self._built[name] = _frame(self._reply.columns(f"{name}.csv"))
        return self._built[name]

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def __repr__(self) -> str:
        return f"<tables: {', '.join(self._names)}>"


def _frame(columns: list["_native._Column"]) -> "pd.DataFrame":
    import pandas as pd

    arrays: dict[str, Any] = {}
    for column in columns:
        # A varied key may be called what a later column is, such as `unit`.
        arrays[f"{column.name}.1" if column.name in arrays else column.name] = _array(column)
    return pd.DataFrame(arrays)


def _array(column: "_native._Column") -> Any:
    import numpy as np

    values = np.frombuffer(column.values, np.float64)
    is_empty = np.isnan(values)
    if column.kind == "text":
        return np.array([*column.texts, None], object)[np.where(is_empty, -1, values).astype(np.intp)]
    if column.kind == "flag":
        return values == 1
    is_whole = column.kind == "value" and not is_empty.any() and bool((values % 1 == 0).all())
    return values.astype(np.int64) if is_whole else values
