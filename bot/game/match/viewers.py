"""Who may look at a match, and what they then see."""

from typing import NamedTuple

from bot.game.errors import NotNow
from bot.game.match.match import Match
from bot.game.match.states import Visibility
from bot.game.match.view import MatchView, view_of
from bot.i18n.messages import Message

DAY_S = 86_400


class Viewer(NamedTuple):
    player_id: int | None = None
    needs: Visibility = Visibility.WORLD  # How visible a match must be for them, unless they play in it.


AUDIENCE = Viewer(needs=Visibility.AUDIENCE)


def view_for(match: Match, viewer: Viewer, now: int) -> MatchView:
    """Raises NotNow if the match is not theirs to see."""
    for number, seat in enumerate(match.seats):
        if viewer.player_id is not None and seat.player_id == viewer.player_id:
            return view_of(match, number, now)
    if match.visibility < viewer.needs or _is_sealed(match, now):
        raise NotNow(Message("This is someone else's game."))
    return view_of(match, 0, now).without_hidden_ships()


def _is_sealed(match: Match, now: int) -> bool:
    """Even the shots would help whoever has yet to play. A daily can be finished after its day has ended."""
    if match.day is not None:
        return now // DAY_S <= match.day + 1
    return match.kind.one_try
