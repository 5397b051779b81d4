"""A tournament that is open for joining."""

from discord import ButtonStyle

from bot.chat.board.grids import bold
from bot.chat.core.screen import Button, Row, Screen, cancel_button, custom_id, say
from bot.chat.tournaments.screen_parts import date_and_time, deadline_line, heading, play_button, player_name, title
from bot.game.tournaments.plan import MOST_PLAYERS
from bot.game.tournaments.tournament import Stage, Tournament
from bot.i18n.formats import listed, whole
from bot.i18n.messages import _
from bot.render.tournaments import how_it_works

NAMES_SHOWN = 32


def entry_blocks(tournament: Tournament, reader_id: int | None) -> list[str]:
    players, most = tournament.players, MOST_PLAYERS[tournament.plan.format]
    blocks = [*heading(tournament), how_it_works(tournament.plan), start_line(tournament)]
    if not tournament.is_knockout:
        blocks.append(deadline_line(tournament))
    blocks.append(bold(_("Players: {number} of {most}", number=whole(len(players)), most=whole(most))))
    names = [player_name(player) for player in players[:NAMES_SHOWN]]
    if len(players) > NAMES_SHOWN:
        names.append("…")
    if names:
        blocks.append(listed(names))
    if any(entrant.player_id == reader_id for entrant in players):
        blocks.append(_has_joined(tournament))
    return blocks


def entry_rows(tournament: Tournament) -> list[Row]:
    join = Button(_("Join"), custom_id("tournament-join", tournament.id), ButtonStyle.success)
    return [[join, Button(_("Leave"), custom_id("tournament-leave", tournament.id))]]


def start_line(tournament: Tournament) -> str:
    if tournament.plan.starts_at is None:
        return _("It begins when an admin starts it.")
    return _("Start: {when}", when=date_and_time(tournament.plan.starts_at))


def joined_screen(tournament: Tournament) -> Screen:
    joined = _has_joined(tournament)
    if tournament.stage is Stage.RUNNING:
        return Screen([joined, deadline_line(tournament)], [[play_button(tournament)]])
    next_step = (
        how_it_works(tournament.plan) if tournament.is_knockout else _("Once it has begun, `/play` has your boards.")
    )
    return Screen([joined, start_line(tournament), next_step])


def left_screen(tournament: Tournament) -> Screen:
    return say(_("You have left {tournament}.", tournament=title(tournament)))


def quit_question(tournament: Tournament) -> Screen:
    question = _("Leave {tournament}? You cannot come back into it.", tournament=title(tournament))
    confirm = Button(_("Leave the tournament"), custom_id("tournament-quit", tournament.id, "yes"), ButtonStyle.danger)
    return Screen([question], [[cancel_button(), confirm]])


def _has_joined(tournament: Tournament) -> str:
    return _("You have joined {tournament}.", tournament=title(tournament))
