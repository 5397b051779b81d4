"""Ratings, and what a game counts for, in words."""

from collections.abc import Callable, Mapping

from bot.game.match.states import Status
from bot.game.match.view import MatchView
from bot.i18n.formats import listed
from bot.i18n.messages import Message, _, translate
from bot.service.core.views import HostedView
from bot.service.standings.ratings import RATED_DUELS_PER_PAIR_AND_DAY, Stakes, Unrated, shown_rating
from db.standings.records import RatingChange, Totals

WriteName = Callable[[str], str]

_WHY_UNRATED = {
    Unrated.RULES: Message("Unrated: only the standard board is rated."),
    Unrated.NO_TABLE: Message("Unrated: it is played outside any server."),
    Unrated.BANNED: Message("Unrated: a player is out of this server's standings."),
    Unrated.NO_RECORDING: Message("Unrated: nobody is waiting or recorded yet. The next player meets your shots."),
    Unrated.CHOSEN_RIVAL: Message("Unrated: you chose each other."),
    Unrated.GUEST: Message("Unrated: guests have no rating."),
    Unrated.ENOUGH_TODAY: Message(
        "This duel is unrated. A pair has at most {limit} rated duels a day.", limit=RATED_DUELS_PER_PAIR_AND_DAY
    ),
}


def rating_text(totals: Totals) -> str:
    return f"{shown_rating(totals)}{'' if totals.sure else '?'}"


def stakes_line(view: MatchView, stakes: Stakes, write_name: WriteName = str) -> str:
    if stakes.unrated:
        return translate(_WHY_UNRATED[stakes.unrated])
    seated = [(seat.name, rating_text(stakes.ratings[seat.player_id])) for seat in view.seats if seat.player_id]
    seated += [(seat.name, str(seat.recording.rating)) for seat in view.seats if seat.recording]
    ratings = listed(f"{write_name(name)} {rating}" for name, rating in seated)
    # Translators: {ratings} is such as "Ann 1042, Bob 980".
    return _("Rated: {ratings}", ratings=ratings)


def rating_lines(view: HostedView, changes: Mapping[int, RatingChange], write_name: WriteName = str) -> list[str]:
    """For a duel's last screen."""
    people = [(seat.name, seat.player_id) for seat in view.seats if seat.player_id is not None]
    moved = [(name, change) for name, player_id in people if (change := changes.get(player_id))]
    if moved:
        ratings = (f"{write_name(name)} {after} ({after - before:+})" for name, (before, after) in moved)
        # Translators: {ratings} is such as "Ann 1042 (+42), Bob 980 (-20)".
        return [_("Ratings: {ratings}", ratings=listed(ratings))]
    return [_("This duel is unrated.")] if view.status is Status.FINISHED and view.rules.is_standard else []
