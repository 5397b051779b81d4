"""Who may look at a match, and what they then see."""

from dataclasses import replace
from typing import NamedTuple

from bot.game.errors import NotNow
from bot.game.match.match import Match
from bot.game.match.states import SeatNumber, Visibility, among_strangers, with_names_apart
from bot.game.match.view import History, MatchView, audience_view, history_of, view_of
from bot.i18n.messages import Message

DAY_S = 86_400
NOT_YOURS = Message("This is someone else's game.")


class Viewer(NamedTuple):
    player_id: int | None = None
    sees: Visibility = Visibility.WORLD  # Besides their own games.

    @property
    def knows_the_players(self) -> bool:
        return Visibility.AUDIENCE in self.sees


AUDIENCE = Viewer(sees=Visibility.AUDIENCE)


def view_for(match: Match, viewer: Viewer, now: int, side: SeatNumber = 0) -> MatchView:
    """Raises NotNow if the match is not theirs to see. An onlooker sits behind the seat `side`."""
    if (seat := seat_of_viewer(match, viewer)) is not None:
        return view_of(match, seat, now)
    if not match.visibility & viewer.sees or is_sealed(match, now):
        raise NotNow(NOT_YOURS)
    view = audience_view(match, now)
    if viewer.knows_the_players:
        return replace(view, seat=side)
    has_usual_aliases = match.from_lobby and Visibility.WORLD not in match.visibility
    strangers = among_strangers(match.seats, in_game=0 if has_usual_aliases else match.id)
    return replace(view, seat=side, seats=with_names_apart(strangers))


def history_for(match: Match, viewer: Viewer, now: int, side: SeatNumber = 0) -> History:
    view = view_for(match, viewer, now, side)
    match.check_reviewable()
    return History(view, history_of(match, view.seat, now).volleys)


def with_link(visibility: Visibility, *, is_open: bool) -> Visibility:
    """A game that has had a link leaves the site for good, where a friend who knows it would find its usual aliases."""
    closed = visibility & Visibility.AUDIENCE
    return closed | Visibility.WORLD if is_open else closed


def seat_of_viewer(match: Match, viewer: Viewer) -> SeatNumber | None:
    seated = (number for number, seat in enumerate(match.seats) if seat.person and seat.player_id == viewer.player_id)
    return next(seated, None)


def is_sealed(match: Match | MatchView, now: int) -> bool:
    """Even the shots would help whoever has yet to play. A daily can be finished after its day has ended."""
    if match.day is not None:
        return now // DAY_S <= match.day + 1
    return match.kind.one_try and not match.status.is_over
