"""The one rule for typed commands: each goes to what the player last had on screen in that channel.

That may be a live game, one that has ended, or something else, such as a puzzle. If it cannot take the command, it
says why. If another game has called for the player since, they are asked. No command ever falls through to another.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from bot.game.errors import NextStep, NotNow
from bot.game.match.states import SeatNumber
from bot.i18n.messages import Message
from bot.service.core import match_events as events
from bot.service.core.events import SideEffect
from bot.service.core.hosted import HostedMatch
from db.play.on_screen import interrupt
from db.play.records import Playable

GAME = "game"  # The kind of playable that a match is. A front end names the others.


class Seated(NamedTuple):
    match: HostedMatch
    seat: SeatNumber


class Purpose(NamedTuple):
    """What a typed command wants of a game."""

    name: str
    fits: Callable[[HostedMatch, SeatNumber], bool]


def _can_place(match: HostedMatch, seat: SeatNumber) -> bool:
    is_fixed = match.status.is_over or match.has_shots or match.kind.recorded
    return bool(match.game.layouts[seat]) and not is_fixed


LOOKING = Purpose("board", lambda match, seat: not match.status.is_over)
RESIGNING = Purpose("exit", lambda match, seat: not match.status.is_over)
FIRING = Purpose("fire", HostedMatch.may_fire)
HINTING = Purpose("hint", lambda match, seat: match.kind.hints and match.may_fire(seat))
PLACING = Purpose("place", _can_place)


def check_still_playable(match: HostedMatch, purpose: Purpose) -> None:
    """A duel can end behind a player's back, so a command that comes too late names it."""
    if purpose is not LOOKING and match.status.is_over and match.kind.two_players:
        raise NotNow(Message("That duel is over."), NextStep.START_DUEL)
    if purpose is not LOOKING:
        match.check_not_over()


def calling(games: Sequence[Seated], besides: Playable) -> list[Seated]:
    """Those in which it has become the player's turn since they last chose what to look at."""
    return [
        game
        for game in games
        if game.match.presences[game.seat].awaits_attention and Playable(GAME, game.match.id) != besides
    ]


def interrupt_on_news(event: events.Event) -> Iterator[SideEffect]:
    """A duel's news before its first shot and after its last. A new turn needs no write: its seat says so."""
    is_news = isinstance(event, events.Accepted | events.Paired | events.Readied | events.Ended)
    if not (is_news and isinstance(event, events.MatchEvent) and event.match.kind.two_players):
        return
    match = event.match
    presences = (event.before or match).presences if match.status.is_over else match.presences
    for number, (seat, presence) in enumerate(zip(match.seats, presences, strict=True)):
        if seat.player_id and presence.channel_id and not event.caused_by(number):
            yield partial(
                interrupt, player_id=seat.player_id, channel_id=presence.channel_id, by=Playable(GAME, match.id)
            )
