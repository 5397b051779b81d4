"""The import contracts cannot see a game that is reached through `service.store`."""

import re
from pathlib import Path

import pytest

import bot


@pytest.mark.parametrize("layer", ["chat", "web", "terminal", "render"])
def test_no_front_end_loads_a_whole_game(layer):
    files = Path(bot.__file__).with_name(layer).rglob("*.py")
    assert [file.name for file in files if re.search(r"store\.(load|revise)", file.read_text(encoding="utf-8"))] == []
