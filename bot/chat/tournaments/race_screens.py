"""A race's table, and where one player stands in it."""

from math import ceil

from bot.chat.board.grids import bold, small
from bot.chat.board.layout import Extras
from bot.chat.core.screen import Button, Row
from bot.chat.tournaments.screen_parts import (
    OWN_PAGE,
    deadline_line,
    heading,
    outcome,
    play_button,
    player_name,
    standing_button,
    title,
)
from bot.game.match.states import Ending
from bot.game.match.view import MatchView
from bot.game.tournaments.actions import EntryAction, entry_actions
from bot.game.tournaments.tournament import Entrant, Stage, Tournament
from bot.i18n.formats import whole
from bot.i18n.messages import _
from bot.render.core.words import guesses
from bot.render.tournaments import how_it_works, race_progress, race_score

PLAYERS_ON_A_PAGE = 10


def race_standing(race: Tournament, page: int, reader_id: int | None) -> tuple[list[str], list[Row]]:
    """Without a reader, it is the public message."""
    table, reader = race.race_table(), race.entrant_of(reader_id) if reader_id else None
    pages = max(1, ceil(len(table) / PLAYERS_ON_A_PAGE))
    if page == OWN_PAGE and reader in table:
        page = table.index(reader) // PLAYERS_ON_A_PAGE + 1
    page = min(max(page, 1), pages)
    first = (page - 1) * PLAYERS_ON_A_PAGE
    lines = [
        _row(race, place, each, each == reader)
        for place, each in enumerate(table, 1)
        if 0 < place - first <= PLAYERS_ON_A_PAGE
    ]
    blocks = [
        *heading(race),
        *([outcome(race)] if race.stage.is_over else [how_it_works(race.plan), deadline_line(race)]),
        *lines,
    ]
    # Translators: under a race's table, whose lines read like "Ann · 212 guesses · 3/5".
    legend = _("Players: {number}. The fraction is the boards that each has finished.", number=whole(len(table)))
    blocks.append(small(legend))
    if reader_id is None:
        buttons = [*([] if race.stage.is_over else [play_button(race)]), standing_button(race)]
    else:
        blocks += own_lines(race, reader) if reader else []
        buttons = _onwards(race, reader)
    if pages > 1 and reader_id is not None:
        # Page 0 means the reader's own, so the first page's dead button has an id that no page has.
        buttons.append(standing_button(race, _("Previous"), page - 1 or -1, disabled=page == 1))
        buttons.append(standing_button(race, _("Next"), page + 1, disabled=page == pages))
    return blocks, [buttons] if buttons else []


def own_lines(race: Tournament, entrant: Entrant) -> list[str]:
    place, *left = race_progress(race, entrant)
    if not left and race.is_still_in(entrant):
        left = [_("You have played every board. The champion is named {when}.", when=_ends(race))]
    return [bold(place), *left]


def race_extras(race: Tournament, view: MatchView, extras: Extras) -> Extras:
    """For one of its boards. A board that is over needs the race with all its entrants."""
    if (entrant := race.entrant_of(view.seats[view.seat].player_id or 0)) is None:
        return extras
    if not view.status.is_over:
        progress = _(
            "{tournament}: board {number} of {boards}. The race ends {when}.",
            tournament=title(race),
            number=entrant.card.played + 1,
            boards=race.plan.boards,
            when=_ends(race),
        )
        return extras._replace(heading=[*extras.heading, small(progress)])
    lines = [] if view.ending is Ending.SUNK else [_("This board counts as {guesses}.", guesses=guesses(_cells(race)))]
    lines += [f"🏆 {title(race)}", *([outcome(race)] if race.stage.is_over else []), *own_lines(race, entrant)]
    return extras.with_lines(*lines).with_rows([*_onwards(race, entrant), standing_button(race)])


def _onwards(race: Tournament, entrant: Entrant | None) -> list[Button]:
    if race.stage is not Stage.RUNNING or not entry_actions(race, entrant) & {EntryAction.PLAY, EntryAction.JOIN}:
        return []
    if entrant and entrant.game_id:
        return [play_button(race, _("Resume"))]
    return [play_button(race, _("Next board") if entrant and entrant.card.played else "")]


def _row(race: Tournament, place: int, entrant: Entrant, is_reader: bool) -> str:
    line = f"{player_name(entrant)} · {race_score(race, entrant)}"
    return f"{place}\\. {bold(line) if is_reader else line}"


def _cells(race: Tournament) -> int:
    return race.plan.rules.grid.rows * race.plan.rules.grid.cols


def _ends(race: Tournament) -> str:
    return f"<t:{race.plan.ends_at}:R>"
