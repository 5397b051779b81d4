"""A league's table, a division at a time, and what its games say about it."""

from bot.chat.board.grids import bold, small
from bot.chat.board.layout import Extras
from bot.chat.core.screen import Button, Row, custom_id
from bot.chat.tournaments.screen_parts import (
    deadline_line,
    heading,
    outcome,
    play_button,
    player_name,
    quit_button,
    standing_button,
    title,
)
from bot.game.match.view import MatchView
from bot.game.tournaments.actions import EntryAction, entry_actions
from bot.game.tournaments.tournament import Entrant, Stage, Tournament
from bot.i18n.messages import _
from bot.render.tournaments import division_name, how_it_works, league_progress, league_score, movement


def league_standing(league: Tournament, reader_id: int | None) -> tuple[list[str], list[Row]]:
    """Without a reader, it is the public message."""
    ((division, lines),) = league.league_tables().items()
    reader = league.entrant_of(reader_id) if reader_id else None
    blocks = [
        *heading(league),
        *([outcome(league)] if league.stage.is_over else [how_it_works(league.plan), deadline_line(league)]),
    ]
    blocks += [bold(division_name(league, division))] * (league.divisions > 1)
    for place, line in enumerate(lines, 1):
        entrant = league.entrant(line.entrant_id)
        text = f"{player_name(entrant)} · {league_score(line)} {movement(league, division, place, lines)}".rstrip()
        blocks.append(f"{place}\\. {bold(text) if entrant == reader else text}")
    blocks.append(
        small(_("A win is a point, and so is every game against an absent player. The fraction is the games played."))
    )
    if reader and (progress := league_progress(league, reader)):
        blocks.append(bold(progress))
    return blocks, [row for row in (_buttons(league, reader, reader_id), _pager(league, division, reader_id)) if row]


def league_extras(league: Tournament, view: MatchView, extras: Extras) -> Extras:
    extras = extras._replace(heading=[*extras.heading, small(f"🏆 {title(league)}")])
    if view.awaits(view.seat):
        return extras
    onwards = [play_button(league, _("Next game"))] * (league.stage is Stage.RUNNING)
    return extras.with_rows([*onwards, standing_button(league)])


def _buttons(league: Tournament, reader: Entrant | None, reader_id: int | None) -> Row:
    allowed = entry_actions(league, reader)
    buttons = {
        EntryAction.PLAY: play_button(league, _("Next game")),
        EntryAction.QUIT: quit_button(league),
        EntryAction.JOIN: Button(_("Join the next one"), custom_id("tournament-join", league.id)),
    }
    for_everybody = [*[play_button(league)] * (league.stage is Stage.RUNNING), standing_button(league)]
    return [*for_everybody * (reader_id is None), *(button for action, button in buttons.items() if action in allowed)]


def _pager(league: Tournament, division: int, reader_id: int | None) -> Row:
    if league.divisions < 2 or reader_id is None:
        return []
    # Page 0 means the reader's own, so the first page's dead button has an id that no page has.
    return [
        standing_button(league, _("Previous"), division - 1 or -1, disabled=division == 1),
        standing_button(league, _("Next"), division + 1, disabled=division == league.divisions),
    ]
