"""Leaderboards and rating changes as messages. Lists, not tables: names do not belong in code blocks."""

from math import ceil

from bot.chat.core.names import plain_name
from bot.chat.core.screen import Button, Row, Screen, custom_id, page_buttons
from bot.chat.standings.stats_screens import record
from bot.game.training.puzzles import TRIES_TO_BE_RANKED
from bot.i18n.formats import decimal, listed
from bot.i18n.messages import Message, _, ngettext, translate
from bot.render.core.words import guesses, opponent_name
from bot.render.standings.ratings import rating_text
from bot.service.core.periods import Period
from bot.service.standings.leaderboards import PAGE_SIZE, Leaderboard, LeaderboardQuery, View
from bot.service.standings.ratings import RATED_DUELS_PER_PAIR_AND_DAY
from db.standings.records import ANYONE, Ranked, Totals

_TITLES = {
    View.WINS: Message("Leaderboard: wins"),
    View.SHOTS: Message("Leaderboard: fewest guesses"),
    View.RATING: Message("Leaderboard: rating"),
    View.DAILY: Message("Leaderboard: daily board"),
    View.PUZZLES: Message("Leaderboard: puzzle rating"),
}
_PERIODS = {
    Period.ALL: Message("all time"),
    Period.MONTH: Message("this month"),
    Period.WEEK: Message("this week"),
    Period.DAY: Message("today"),
}
_SMALL_PRINT = {
    View.WINS: Message("Wins with hints, on tiny or crowded boards, or given away are practice, and only break ties."),
    View.SHOTS: Message(
        "Unhinted wins on the standard board, alone or against the computer. Ties go to whoever was first."
    ),
    View.RATING: Message(
        "From duels on the standard board, up to {limit} a day for each pair. A rating with ? is still unsure.",
        limit=RATED_DUELS_PER_PAIR_AND_DAY,
    ),
    View.DAILY: Message("Most puzzles solved, then fewest guesses. Ties go to whoever got there first."),
    View.PUZZLES: Message(
        "Players who have answered `/puzzle` here, once they have tried {number} in all.", number=TRIES_TO_BE_RANKED
    ),
}


def leaderboard_screen(leaderboard: Leaderboard) -> Screen:
    query, page = leaderboard
    own = _("You are not on it yet.")
    if page.own:
        result = _result(query, page.own.totals)
        own = _("You: place {place} of {players}, {result}", place=page.own.place, players=page.players, result=result)
    return Screen([*_table(leaderboard), own, _small_print(leaderboard)], _buttons(leaderboard), in_place=True)


def posted_leaderboard(leaderboard: Leaderboard) -> Screen:
    return Screen([*_table(leaderboard), _small_print(leaderboard)], private=False)


def ranked_line(row: Ranked, result: str) -> str:
    return f"`{row.place:2}` **{plain_name(row.name)}**: {result}"


def standard_board_note() -> str:
    return _("Only games on the standard board count.")


def _table(leaderboard: Leaderboard) -> list[str]:
    query, page = leaderboard
    title = translate(_TITLES[query.view])
    if query.opponent != ANYONE:
        title = listed([title, opponent_name(query.opponent)])
    when = listed([_("season {season}", season=query.season), _PERIODS[query.period or Period.ALL]])
    lines = [ranked_line(row, _result(query, row.totals)) for row in page.rows]
    return [f"**{title}** ({when})", *(lines or [_("Nobody is on this leaderboard yet.")])]


def _small_print(leaderboard: Leaderboard) -> str:
    query, page = leaderboard
    sentences = []
    if _pages(leaderboard) > 1:
        sentences.append(_("Page {page} of {pages}.", page=page.number, pages=_pages(leaderboard)))
    if query.standard and query.view is View.WINS:
        sentences.append(standard_board_note())
    return "-# " + " ".join([*sentences, translate(_SMALL_PRINT[query.view])])


def _buttons(leaderboard: Leaderboard) -> list[Row]:
    query, page = leaderboard
    asked = query.view, query.opponent, query.period, query.season
    rows = page_buttons(page.number, _pages(leaderboard), "standard-ranks" if query.standard else "ranks", *asked)
    # Translators: a button that shows the leaderboard to everybody in the channel.
    post = Button(_("Post in this channel"), custom_id("post-ranks", *asked, int(bool(query.standard)), page.number))
    return [*rows, [post]] if page.rows else rows


def _pages(leaderboard: Leaderboard) -> int:
    return ceil(leaderboard.page.players / PAGE_SIZE)


def _result(query: LeaderboardQuery, totals: Totals) -> str:
    match query.view:
        case View.WINS:
            return record(totals)
        case View.SHOTS:
            return guesses(totals.best or 0)
        case View.RATING:
            rating = rating_text(totals)
            return ngettext("{rating} after {count} duel", "{rating} after {count} duels", totals.duels, rating=rating)
        case View.PUZZLES:
            rating, tries = str(totals.points), totals.tries
            return ngettext("{rating} after {count} puzzle", "{rating} after {count} puzzles", tries, rating=rating)
        case View.DAILY if query.period is Period.DAY:
            return guesses(totals.winning_guesses)
        case View.DAILY:
            average = decimal(totals.winning_guesses / totals.wins)
            return _("{solved} solved, {average} guesses on average", solved=totals.wins, average=average)
