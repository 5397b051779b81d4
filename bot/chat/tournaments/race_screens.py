"""The table of a race or a league, and what it adds to its boards. A league's pages are its divisions."""

from math import ceil
from typing import NamedTuple

from bot.chat.board.grids import bold, small
from bot.chat.board.layout import Extras
from bot.chat.core.screen import Button, Row, custom_id
from bot.chat.play.inbox_screens import Entry
from bot.chat.tournaments.screen_parts import (
    OWN_PAGE,
    deadline_line,
    heading,
    outcome,
    play_button,
    player_name,
    quit_button,
    standing_button,
    title,
)
from bot.game.match.states import Ending
from bot.game.match.view import MatchView
from bot.game.tournaments.actions import EntryAction, entry_actions
from bot.game.tournaments.tournament import Entrant, Line, Tournament
from bot.i18n.messages import _
from bot.render.core.words import guesses, rules_summary
from bot.render.races import boards_waiting, division_name, line_detail, progress_lines, table_legend
from bot.render.tournaments import how_it_works

PLAYERS_ON_A_PAGE = 10


class Page(NamedTuple):
    lines: list[Line]
    number: int
    last: int


def race_standing(race: Tournament, asked_for: int, reader_id: int | None) -> tuple[list[str], list[Row]]:
    """Without a reader, it is the public message."""
    reader = race.entrant_of(reader_id) if reader_id else None
    page = _page(race, asked_for, reader)
    blocks = heading(race)
    blocks += [outcome(race)] if race.stage.is_over else [how_it_works(race.plan), deadline_line(race)]
    if race.is_league and page.last > 1:
        blocks.append(bold(division_name(page.number, [line.entrant for line in page.lines])))
    blocks += [_row(race, line, reader) for line in page.lines]
    blocks.append(small(table_legend(race, page.lines)) if page.lines else _("Nobody has played yet."))
    if reader_id is None:
        buttons = [standing_button(race)] if race.stage.is_over else [play_button(race), standing_button(race)]
        return blocks, [buttons]
    buttons = _onwards(race, reader)
    if EntryAction.QUIT in entry_actions(race, reader):
        buttons.append(quit_button(race))
    rows: list[Row] = [row for row in (buttons, _pager(race, page)) if row]
    return [*blocks, *(_own_lines(race, reader) if reader else [])], rows


def race_extras(race: Tournament, view: MatchView, extras: Extras) -> Extras:
    """For one of its boards. A board that is over needs the player's whole table."""
    player_id = view.seats[view.seat].player_id
    if player_id is None or (entrant := race.entrant_of(player_id)) is None:
        return extras
    if not view.status.is_over:
        progress = _(
            "{tournament}: board {number} of {boards}. It ends {when}.",
            tournament=title(race),
            number=entrant.card.played + 1,
            boards=race.plan.boards,
            when=_ends(race),
        )
        return extras._replace(heading=[*extras.heading, small(progress)])
    lines = [f"🏆 {title(race)}"]
    if view.ending is not Ending.SUNK:
        lines.insert(0, _("This board counts as {guesses}.", guesses=guesses(race.plan.rules.grid.size)))
    if race.stage.is_over:
        lines.append(outcome(race))
    buttons = [*_onwards(race, entrant), standing_button(race)]
    return extras.with_lines(*lines, *_own_lines(race, entrant)).with_rows(buttons)


def waiting_entry(race: Tournament, entrant: Entrant) -> Entry:
    """For the list of a player's games."""
    headline = _(
        "{tournament}: {boards}. It ends {when}.",
        tournament=title(race),
        boards=boards_waiting(race, entrant),
        when=_ends(race),
    )
    return Entry(
        headline,
        rules_summary(race.plan.rules),
        awaits=True,
        open=lambda number: play_button(race, _("Play {number}", number=number)),
        leave=lambda number: Button(_("Leave {number}", number=number), custom_id("tournament-quit", race.id)),
    )


def _page(race: Tournament, asked_for: int, reader: Entrant | None) -> Page:
    if division := race.division_to_show(reader.player_id if reader else None, asked_for):
        return Page(race.table(division), division, race.divisions)
    table, own = race.table(), race.line_of(reader) if reader else None
    last = max(1, ceil(len(table) / PLAYERS_ON_A_PAGE))
    if asked_for == OWN_PAGE and own:
        asked_for = ceil(own.place / PLAYERS_ON_A_PAGE)
    number = min(max(asked_for, 1), last)
    return Page(table[(number - 1) * PLAYERS_ON_A_PAGE : number * PLAYERS_ON_A_PAGE], number, last)


def _pager(race: Tournament, page: Page) -> list[Button]:
    if page.last == 1:
        return []
    # Page 0 means the reader's own, so the first page's dead button has an id that no page has.
    return [
        standing_button(race, _("Previous"), page.number - 1 or -1, disabled=page.number == 1),
        standing_button(race, _("Next"), page.number + 1, disabled=page.number == page.last),
    ]


def _own_lines(race: Tournament, entrant: Entrant) -> list[str]:
    lines = progress_lines(race, entrant, player_name)
    if race.is_still_in(entrant) and not race.boards_left(entrant):
        lines.append(_("The result comes {when}.", when=_ends(race)))
    return [*map(bold, lines[:1]), *lines[1:]]


def _onwards(race: Tournament, entrant: Entrant | None) -> list[Button]:
    if EntryAction.PLAY not in entry_actions(race, entrant):
        return []
    if entrant and entrant.game_id:
        return [play_button(race, _("Resume"))]
    return [play_button(race, _("Next board") if entrant and entrant.card.played else "")]


def _row(race: Tournament, line: Line, reader: Entrant | None) -> str:
    text = f"{player_name(line.entrant)} · {line_detail(race, line)}"
    return f"{line.place}\\. {bold(text) if line.entrant == reader else text}"


def _ends(race: Tournament) -> str:
    return f"<t:{race.plan.ends_at}:R>"
