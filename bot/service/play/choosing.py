"""Which of a player's games in a channel a typed command is for."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.game.match.states import SeatNumber
from bot.service.core.hosted import HostedMatch


class Seated(NamedTuple):
    match: HostedMatch
    seat: SeatNumber


class Purpose(NamedTuple):
    fits: Callable[[HostedMatch, SeatNumber], bool]
    is_final: bool = False  # In the wrong game, it could not be taken back.


LOOKING = Purpose(lambda match, seat: True)
RESIGNING = Purpose(lambda match, seat: True, is_final=True)
FIRING = Purpose(HostedMatch.may_fire, is_final=True)
HINTING = Purpose(lambda match, seat: match.kind.hints and match.may_fire(seat))
PLACING = Purpose(lambda match, seat: bool(match.game.layouts[seat]) and not match.game.volleys)


def candidates(last_played_first: Sequence[Seated], purpose: Purpose) -> list[Seated]:
    """One game, or several if the player has to be asked. Where none fits, the last played will say why not."""
    fitting = [game for game in last_played_first if purpose.fits(*game)] or [last_played_first[0]]
    if purpose.is_final and any(awaits_attention(game) for game in fitting[1:]):
        return fitting
    return fitting[:1]


def awaits_attention(game: Seated) -> bool:
    return game.match.presences[game.seat].awaits_attention
