"""A knockout's standing, and what its threads and boards say about it."""

from itertools import groupby

from discord import ButtonStyle

from bot.chat.board.grids import bold, small
from bot.chat.board.layout import Extras
from bot.chat.core.screen import Button, Row, Screen, custom_id
from bot.chat.tournaments.screen_parts import (
    heading,
    outcome,
    player_name,
    quit_button,
    short_name,
    standing_button,
    title,
)
from bot.game.match.states import Pace
from bot.game.match.view import MatchView
from bot.game.tournaments.actions import knockout_game
from bot.game.tournaments.knockout import FINAL, Bracket, Series
from bot.game.tournaments.tournament import Entrant, Tournament
from bot.i18n.messages import _
from bot.render.tournaments import (
    knockout_progress,
    pairing_line,
    part_holding,
    part_name,
    parts_of,
    round_name,
    rounds_of,
    series_so_far,
)

LONGEST_THREAD_NAME = 100


def part_to_show(tournament: Tournament, bracket: Bracket, asked_for: int, reader_id: int | None) -> int:
    """Unless one is asked for, the reader's own, or else the one that the tournament is waiting for."""
    if asked_for in parts_of(bracket):
        return asked_for
    reader = tournament.entrant_of(reader_id) if reader_id else None
    if reader and reader.seed:
        return part_holding(bracket, bracket.latest_pairing_of(reader.seed))
    return part_holding(bracket, next(iter(bracket.under_way()), FINAL))


def picture_title(tournament: Tournament, bracket: Bracket, part: int) -> str:
    return part_name(bracket, part) if len(parts_of(bracket)) > 1 else tournament.plan.name


def knockout_standing(
    tournament: Tournament, bracket: Bracket, part: int, reader_id: int | None
) -> tuple[list[str], list[Row]]:
    """Without a reader, it is the public message."""
    blocks = [*heading(tournament), *([outcome(tournament)] if tournament.stage.is_over else [])]
    for name, numbers in groupby(_worth_listing(bracket, part), round_name):
        blocks += [bold(name), *(_pairing(tournament, bracket, number) for number in numbers)]
    rows: list[Row] = []
    if reader_id is None:
        rows.append([standing_button(tournament)])
    elif reader := tournament.entrant_of(reader_id):
        blocks += map(bold, knockout_progress(tournament, bracket, reader, player_name))
        rows += _own_game(tournament, bracket, reader)
        if tournament.is_still_in(reader):
            rows.append([quit_button(tournament)])
    else:
        blocks.append(_("You are not in this tournament."))
    if len(parts := parts_of(bracket)) > 1:
        rows.append(
            [standing_button(tournament, part_name(bracket, each), each, disabled=each == part) for each in parts]
        )
    return blocks, rows


def thread_name(tournament: Tournament, bracket: Bracket, number: int) -> str:
    players = pairing_line(bracket, number, lambda seed: short_name(tournament.seeded(seed)))
    return f"{round_name(number)}: {players}"[:LONGEST_THREAD_NAME]


def thread_starter(tournament: Tournament, number: int) -> Screen:
    return Screen([_round_of(tournament, number)], private=False)


def thread_welcome(tournament: Tournament) -> Screen:
    return Screen(heading(tournament), [[standing_button(tournament)]], private=False)


def knockout_extras(tournament: Tournament, view: MatchView, extras: Extras) -> Extras:
    if view.status.is_over or (bracket := tournament.bracket) is None:
        return extras.with_rows([standing_button(tournament)])
    lines = []
    for number, series in bracket.series.items():
        if series.game_id == view.id:
            lines.append(_round_of(tournament, number))
            if bracket.best_of > 1:
                lines.append(series_so_far(bracket, number))
    return extras._replace(heading=[*extras.heading, *map(small, lines)])


def _round_of(tournament: Tournament, number: int) -> str:
    return f"🏆 {title(tournament)} · {round_name(number)}"


def _worth_listing(bracket: Bracket, part: int) -> list[int]:
    """From the earliest round that is being played, or else the last two."""
    rounds = rounds_of(bracket, part)
    first = next((index for index, each in enumerate(rounds) if any(map(bracket.is_under_way, each))), -2)
    return [number for each in rounds[first:] for number in each if None not in bracket.sides(number)]


def _pairing(tournament: Tournament, bracket: Bracket, number: int) -> str:
    """Not as a Markdown list, which would swallow the heading after it."""
    line = "• " + pairing_line(bracket, number, lambda seed: player_name(tournament.seeded(seed)))
    thread = _thread_link(tournament, bracket.series[number])
    # Translators: a link to the thread in which two players' game is being played.
    watch = _("Watch")
    return f"{line} · [{watch}]({thread})" if thread else line


def _thread_link(tournament: Tournament, series: Series) -> str | None:
    if series.winner or series.channel_id in (None, tournament.channel_id):
        return None
    return f"https://discord.com/channels/{tournament.guild_id}/{series.channel_id}"


def _own_game(tournament: Tournament, bracket: Bracket, reader: Entrant) -> list[Row]:
    if (game_id := knockout_game(tournament, reader)) is None or reader.seed is None:
        return []
    series = bracket.series[bracket.latest_pairing_of(reader.seed)]
    if tournament.plan.pace is Pace.LIVE and (thread := _thread_link(tournament, series)):
        return [[Button(_("Go to my game"), thread, ButtonStyle.link)]]
    return [[Button(_("Go to my game"), custom_id("resume", game_id), ButtonStyle.primary)]]
