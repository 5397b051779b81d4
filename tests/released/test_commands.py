"""Every released slash command still takes what it took. Additions are allowed."""

import json
from math import inf
from pathlib import Path

import pytest

from tests.released.commands import present_commands

RELEASED = json.loads(Path(__file__).with_name("commands.json").read_text())


@pytest.mark.parametrize("command", RELEASED)
def test_a_released_command_keeps_its_options_and_choices(command):
    released, present = RELEASED[command], present_commands()[command]
    for name, before in released.items():
        now = present[name]
        assert now["type"] == before["type"], name
        assert now["required"] <= before["required"], name
        assert now.get("min", -inf) <= before.get("min", -inf), name
        assert now.get("max", inf) >= before.get("max", inf), name
        assert now.get("autocomplete", False) >= before.get("autocomplete", False), name
        if "default" in before and "default" in now:
            assert now["default"] == before["default"], name
        if "choices" in now:
            assert set(before["choices"]) <= set(now["choices"]), name
    assert not [name for name, option in present.items() if option["required"] and name not in released]
