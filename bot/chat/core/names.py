"""A player's name as inert text: no formatting, mention, link or change of writing direction."""

import re
import unicodedata

from bot.game.match.states import PlayerKind, Seat
from bot.game.parsing.names import printable_name
from bot.i18n.languages import cached_per_language
from bot.i18n.messages import _

ZERO_WIDTH_SPACE = "\u200b"
ISOLATE, END_ISOLATE = "\u2068", "\u2069"
_MARKS_ANYWHERE = re.compile(r"[\\*_~|`\[\]]")
_MARK_AT_LINE_START = re.compile(r"^(\d*)([#>+-]|(?<=\d)[.)])")
_STARTS_A_MENTION_OR_LINK = re.compile(r"<|@|:(?=//)|\.(?=\w+/)")


@cached_per_language(1024)
def plain_name(name: str) -> str:
    escaped = _MARKS_ANYWHERE.sub(r"\\\g<0>", printable_name(name))
    escaped = _MARK_AT_LINE_START.sub(r"\1\\\2", escaped)
    escaped = _STARTS_A_MENTION_OR_LINK.sub(rf"\g<0>{ZERO_WIDTH_SPACE}", escaped)
    if any(unicodedata.bidirectional(each) in ("R", "AL", "AN") for each in escaped):
        return f"{ISOLATE}{escaped}{END_ISOLATE}"  # Or it would swap places with the numbers beside it.
    return escaped or _("Anonymous")


def mention_or_name(seat: Seat) -> str:
    """Only somebody who is on Discord can be mentioned."""
    if seat.person and seat.person.kind is PlayerKind.DISCORD and not seat.person.is_stranger:
        return f"<@{seat.person.id}>"
    return plain_name(seat.name)
