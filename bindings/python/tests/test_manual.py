"""The examples of the manual."""

import re
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[3]


@pytest.mark.parametrize("page", ["docs/python.md", "README.md"])
def test_the_examples_run_one_after_another(page: str) -> None:
    examples = re.findall(r"```python\n(.*?)```", (PROJECT / page).read_text(encoding="utf-8"), re.DOTALL)
    assert examples
    exec(compile("\n".join(examples), page, "exec"), {})  # noqa: S102
