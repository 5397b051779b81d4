"""The terminal speaks the language of its environment."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from bot.game.errors import Refusal
from bot.i18n.languages import closest_language, speaking
from bot.terminal.words import refusal_text


def environment_language() -> str:
    """The first of these that is set decides, as POSIX has it."""
    return closest_language(os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG"))


@contextmanager
def in_players_language() -> Iterator[None]:
    """A refusal that ends the program leaves already worded, since whoever prints it speaks English."""
    with speaking(environment_language()):
        try:
            yield
        except Refusal as refusal:
            raise Refusal(refusal_text(refusal)) from None
