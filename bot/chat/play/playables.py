"""What, besides a game, can be on screen and take a typed command."""

from collections.abc import Mapping

from bot.chat.party.commands import PARTY
from bot.chat.play.playable_kind import PlayableKind
from bot.chat.training.puzzle_commands import PUZZLE, RETRY

KINDS: Mapping[str, PlayableKind] = {kind.name: kind for kind in (PUZZLE, RETRY, PARTY)}
