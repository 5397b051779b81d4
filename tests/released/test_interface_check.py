"""The check of the Python interface tells a break from an addition."""

import pytest

from tests.released.interface import breaks

RELEASED = """
LIMIT = 1
def fire(cell, loud=False): ...
class Board:
    def show(self, seat): ...
    @use_case
    def save(self, session, game): ...
def _private(): ...
"""


def found(tmp_path, present):
    elsewhere = "def fire(cell, loud=False): ...\ndef changed(target): ...\n"
    for version, source in (("released", RELEASED), ("present", present)):
        package = tmp_path / version / "sample"
        package.mkdir(parents=True)
        for name, text in (("__init__", ""), ("game", source), ("elsewhere", elsewhere)):
            (package / f"{name}.py").write_text(text)
    return breaks(tmp_path / "released", tmp_path / "present", ["sample"])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("LIMIT = 1", "LIMIT = 2"),
        ("loud=False", "loud=False, game=None"),
        ("def _private(): ...", ""),
        ("def fire(cell, loud=False): ...", "from sample.elsewhere import fire"),
        ("def fire(cell, loud=False): ...", "def shoot(cell, loud=False): ...\nfire = shoot"),
        ("def show(self, seat): ...", "def draw(self, seat): ...\n    show = draw"),
        ("def fire(cell, loud=False): ...", "from sample import elsewhere\nfire = elsewhere.fire"),
        ("@use_case\n    def save(self, session, game)", "def save(self, actor, /, game)"),
    ],
)
def test_these_are_no_break(tmp_path, old, new):
    assert found(tmp_path, RELEASED.replace(old, new)) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("LIMIT = 1", ""),
        ("def fire(cell, loud=False): ...", ""),
        ("cell, loud=False", "target, loud=False"),
        ("cell, loud=False", "cell, game, loud=False"),
        ("loud=False", "loud=True"),
        ("session, game", "session, match"),
        ("def fire(cell, loud=False): ...", "from sample import elsewhere\nfire = elsewhere.changed"),
        ("def show(self, seat)", "def draw(self, seat)"),
        ("def fire(cell, loud=False): ...", "from sample.elsewhere import changed as fire"),
        ("def fire(cell, loud=False): ...", "def shoot(target): ...\nfire = shoot"),
    ],
)
def test_these_are_breaks(tmp_path, old, new):
    assert found(tmp_path, RELEASED.replace(old, new))
