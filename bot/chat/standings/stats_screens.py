"""A player's record as a message."""

from collections.abc import Sequence

from bot.chat.core.names import plain_name
from bot.chat.core.screen import Row, Screen
from bot.game.board.rules import Opponent
from bot.i18n.formats import listed
from bot.i18n.messages import _, ngettext
from bot.render.core.words import guesses, opponent_title
from bot.render.standings.ratings import rating_text
from bot.render.standings.tables import record
from bot.service.standings.leaderboards import Stats


def stats_screen(
    name: str, stats: Stats, in_server: bool, honours: Sequence[str] = (), rows: Sequence[Row] = ()
) -> Screen:
    """`honours` are lines about what the player has won or learnt outside the standings."""
    name = plain_name(name)
    title = _("**{name}**, in this server", name=name) if in_server else _("**{name}**, everywhere", name=name)
    played = [opponent for opponent in Opponent if opponent in stats.by_opponent]
    by_opponent = [f"- {opponent_title(opponent)}: {record(stats.by_opponent[opponent])}" for opponent in played]
    places = _places(stats) if in_server else []
    below_the_list = ["", *honours] if honours else []  # Without a blank line, the last item would swallow them.
    return Screen([title, *_overall(stats, in_server), *places, *by_opponent, *below_the_list], list(rows))


def _overall(stats: Stats, in_server: bool) -> list[str]:
    no_games = _("No finished games in this server yet.") if in_server else _("No finished games yet.")
    overall = stats.overall
    streaks = [
        ngettext("{count} win in a row", "{count} wins in a row", overall.streak),
        ngettext("{count} daily board", "{count} daily boards", stats.daily_streak),
    ]
    best = _("Best game: none yet on the standard board")
    if overall.best:
        best = _("Best game: {guesses}", guesses=guesses(overall.best))
    return [
        record(overall) if stats.by_opponent else no_games,
        best,
        _("Streak: {streaks}", streaks=listed(streaks)),
    ]


def _places(stats: Stats) -> list[str]:
    rank, rating = _("Rank this season: none yet"), _("Rating in this server: none yet")
    if stats.by_wins and (stats.by_wins.totals.wins or stats.by_wins.totals.practice_wins):
        rank = _("Rank this season: {place} by wins", place=stats.by_wins.place)
    if rated := stats.by_rating:
        rating = _("Rating: {rating}, rank {place}", rating=rating_text(rated.totals), place=rated.place)
    return [rank, rating]
