"""Leaderboards and rating changes as messages. Lists, not tables: names do not belong in code blocks."""

from dataclasses import replace
from math import ceil

from bot.chat.core.names import plain_name
from bot.chat.core.screen import Button, Menu, Row, Screen, custom_id, page_buttons
from bot.i18n.formats import listed
from bot.i18n.messages import Message, _, translate
from bot.render.core.words import opponent_name
from bot.render.standings.tables import SMALL_PRINT, result_in
from bot.service.core.periods import Period
from bot.service.standings.leaderboards import PAGE_SIZE, Leaderboard, View
from db.standings.records import ANYONE, Ranked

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


def leaderboard_screen(leaderboard: Leaderboard) -> Screen:
    blocks = [*_table(leaderboard), own_place_line(leaderboard), _small_print(leaderboard)]
    return Screen(blocks, _buttons(leaderboard), in_place=True)


def members_leaderboard_screen(leaderboard: Leaderboard) -> Screen:
    """From /play. It has no button that posts, so that members cannot fill a channel with it."""
    query, page = leaderboard
    views = [(translate(title), view.value) for view, title in _TITLES.items()]
    rows: list[Row] = [
        [Menu(translate(_TITLES[query.view]), custom_id("member-ranks"), views)],
        *page_buttons(page.number, _pages(leaderboard), "member-ranks", query.view),
        [Button(_("Back"), custom_id("play", "back"))],
    ]
    return replace(leaderboard_screen(leaderboard), rows=rows)


def own_place_line(leaderboard: Leaderboard) -> str:
    query, page = leaderboard
    if page.own is None:
        return _("You are not on it yet.")
    result = result_in(query, page.own.totals)
    return _("You: place {place} of {players}, {result}", place=page.own.place, players=page.players, result=result)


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
    lines = [ranked_line(row, result_in(query, row.totals)) for row in page.rows]
    return [f"**{title}** ({when})", *(lines or [_("Nobody is on this leaderboard yet.")])]


def _small_print(leaderboard: Leaderboard) -> str:
    query, page = leaderboard
    sentences = []
    if _pages(leaderboard) > 1:
        sentences.append(_("Page {page} of {pages}.", page=page.number, pages=_pages(leaderboard)))
    if query.standard and query.view is View.WINS:
        sentences.append(standard_board_note())
    return "-# " + " ".join([*sentences, translate(SMALL_PRINT[query.view])])


def _buttons(leaderboard: Leaderboard) -> list[Row]:
    query, page = leaderboard
    asked = query.view, query.opponent, query.period, query.season
    rows = page_buttons(page.number, _pages(leaderboard), "standard-ranks" if query.standard else "ranks", *asked)
    # Translators: a button that shows the leaderboard to everybody in the channel.
    post = Button(_("Post in this channel"), custom_id("post-ranks", *asked, int(bool(query.standard)), page.number))
    return [*rows, [post]] if page.rows else rows


def _pages(leaderboard: Leaderboard) -> int:
    return ceil(leaderboard.page.players / PAGE_SIZE)
