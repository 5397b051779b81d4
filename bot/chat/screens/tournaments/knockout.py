"""A knockout's standing, and what its threads and boards say about it."""

from itertools import groupby

from discord import ButtonStyle

from bot.chat.screen import Button, Row, Screen, custom_id
from bot.chat.screens.grids import bold, small
from bot.chat.screens.layout import Extras
from bot.chat.screens.tournaments.parts import heading, outcome, player_name, short_name, standing_button, title
from bot.game.tournaments.knockout import FINAL, Bracket, in_playing_order
from bot.game.tournaments.tournament import YOU_ARE_OUT, Entrant, Stage, Tournament
from bot.game.view import MatchView
from bot.i18n import _, translate
from bot.render.brackets import pairing_line, part_holding, part_name, parts_of, round_name, rounds_of, series_score

PAIRINGS_LISTED = 8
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
        blocks += map(bold, _own_lines(tournament, bracket, reader))
        rows += _own_game(tournament, bracket, reader)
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
                lines.append(_series_so_far(bracket, number))
    return extras._replace(heading=[*extras.heading, *map(small, lines)])


def _series_so_far(bracket: Bracket, number: int) -> str:
    return _(
        "Best of {games}, at {score}. Resigning or running out of time loses them all.",
        games=bracket.best_of,
        score=series_score(bracket, number),
    )


def _round_of(tournament: Tournament, number: int) -> str:
    return f"🏆 {title(tournament)} · {round_name(number)}"


def _worth_listing(bracket: Bracket, part: int) -> list[int]:
    """Those under way, and the latest results if there is room."""
    numbers = [number for each in rounds_of(bracket, part) for number in each if None not in bracket.sides(number)]
    numbers.sort(key=lambda number: (bracket.series[number].winner is not None, number))
    whole_rounds = PAIRINGS_LISTED - 1 if bracket.champion else PAIRINGS_LISTED
    return sorted(numbers[:whole_rounds], key=in_playing_order)


def _pairing(tournament: Tournament, bracket: Bracket, number: int) -> str:
    line = pairing_line(bracket, number, lambda seed: player_name(tournament.seeded(seed)))
    series = bracket.series[number]
    is_in_a_thread = series.winner is None and series.channel_id not in (None, tournament.channel_id)
    # Discord shows a thread's mention as its name, which repeats the line.
    link = f" [↗](https://discord.com/channels/{tournament.guild_id}/{series.channel_id})"
    return f"- {line}{link if is_in_a_thread else ''}"


def _own_lines(tournament: Tournament, bracket: Bracket, reader: Entrant) -> list[str]:
    if reader.is_out or reader.seed is None:
        return [translate(YOU_ARE_OUT)]
    number = bracket.latest_pairing_of(reader.seed)
    if bracket.series[number].winner not in (None, reader.seed):
        return [_("You went out in this round: {round}.", round=round_name(number))]
    if tournament.stage is not Stage.RUNNING:
        return []
    if not bracket.is_under_way(number):
        return [
            _("Your next round: {round}. I will mention you when your opponent is known.", round=round_name(number))
        ]
    rival = next(tournament.seeded(seed) for seed in bracket.rivals(number) if seed != reader.seed)
    return [_("{round}: you are playing {rival}.", round=round_name(number), rival=player_name(rival))]


def _own_game(tournament: Tournament, bracket: Bracket, reader: Entrant) -> list[Row]:
    if tournament.stage is not Stage.RUNNING or reader.is_out or reader.seed is None:
        return []
    series = bracket.series[bracket.latest_pairing_of(reader.seed)]
    if series.game_id is None:
        return []
    if series.channel_id != tournament.channel_id:
        thread = f"https://discord.com/channels/{tournament.guild_id}/{series.channel_id}"
        return [[Button(_("Go to my game"), thread, ButtonStyle.link)]]
    return [[Button(_("Go to my game"), custom_id("resume", series.game_id), ButtonStyle.primary)]]
