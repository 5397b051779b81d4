"""What, besides a game, can be on screen and take a typed command."""

from collections.abc import Mapping

from bot.chat.party.commands import PARTY
from bot.chat.play.thing_kind import ThingKind
from bot.chat.training.puzzle_commands import PUZZLE, RETRY

KINDS: Mapping[str, ThingKind] = {kind.name: kind for kind in (PUZZLE, RETRY, PARTY)}
