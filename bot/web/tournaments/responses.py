"""A tournament's standing, a page at a time. Page 0 is the one that the reader is on."""

from math import ceil
from typing import NamedTuple

from bot.game.tournaments.actions import entry_actions
from bot.game.tournaments.knockout import Bracket
from bot.game.tournaments.league import TOP_DIVISION
from bot.game.tournaments.tournament import Entrant, Stage, Tournament
from bot.i18n.formats import whole
from bot.i18n.messages import _
from bot.render import tournaments as words
from bot.render.races import boards_waiting, division_name, line_detail, placing, progress_lines, table_legend
from bot.web.core.names import isolated
from bot.web.play.schema import LinkJson
from bot.web.standings.schema import TableRowJson
from bot.web.tournaments.schema import StandingPartJson, TournamentJson, WaitingBoardsJson

PLAYERS_ON_A_PAGE = 25


class Standing(NamedTuple):
    parts: list[StandingPartJson]
    page: int = 1
    pages: int = 1
    previous_label: str | None = None
    next_label: str | None = None


def tournament_json(tournament: Tournament, reader_id: int, page: int) -> TournamentJson:
    reader, is_over = tournament.entrant_of(reader_id), tournament.stage.is_over
    standing, champion = _standing(tournament, reader, page), tournament.champion
    about = words.how_it_works(tournament.plan)
    if is_over:
        about = words.outcome_in_words(tournament, _name(champion) if champion else "")
    state = _("Starts in") if tournament.stage is Stage.OPEN else _("Ends in")
    deadline = tournament.plan.starts_at if tournament.stage is Stage.OPEN else tournament.due_at
    if deadline is None:
        state = _("It begins when an admin starts it.") if tournament.stage is Stage.OPEN else ""
    return TournamentJson(
        id=str(tournament.id),
        title=words.edition_name(tournament.plan),
        terms=words.tournament_terms(tournament.plan),
        about=about,
        state=state,
        deadline=deadline,
        progress=[line for line in _progress(tournament, reader) if line] if reader else [],
        parts=standing.parts,
        page=standing.page,
        hasMore=standing.page < standing.pages,
        previousLabel=standing.previous_label,
        nextLabel=standing.next_label,
        actions=sorted(entry_actions(tournament, reader)),
        hasBoards=not tournament.is_knockout,
        playLabel=_("Next board") if reader and reader.card.played and not reader.game_id else _("Play"),
    )


def waiting_boards_json(race: Tournament, entrant: Entrant) -> WaitingBoardsJson:
    title, state = words.edition_name(race.plan), boards_waiting(race, entrant)
    return WaitingBoardsJson(id=str(race.id), title=title, state=state, deadline=race.plan.ends_at)


def tournament_link(tournament: Tournament) -> LinkJson:
    return LinkJson(label=words.edition_name(tournament.plan), path=f"tournament/{tournament.id}")


def placing_json(tournament: Tournament, entrant: Entrant) -> TableRowJson:
    link = tournament_link(tournament)
    return TableRowJson(place="", name=link["label"], detail=placing(entrant), path=link["path"], isOwn=False)


def _progress(tournament: Tournament, reader: Entrant) -> list[str]:
    if tournament.stage is Stage.OPEN and not reader.is_out:
        return [_("You have joined {tournament}.", tournament=isolated(words.edition_name(tournament.plan)))]
    if tournament.bracket:
        return words.knockout_progress(tournament, tournament.bracket, reader, _name)
    has_table = tournament.stage in (Stage.RUNNING, Stage.FINISHED)
    return progress_lines(tournament, reader, _name) if has_table else []


def _standing(tournament: Tournament, reader: Entrant | None, page: int) -> Standing:
    if tournament.stage is Stage.OPEN:
        return _list([_row(place, each, "", reader) for place, each in enumerate(tournament.players, 1)], "", page)
    if tournament.stage not in (Stage.RUNNING, Stage.FINISHED):
        return Standing([])
    if tournament.bracket:
        return _bracket(tournament, tournament.bracket, reader, page)
    division = tournament.division_to_show(reader.player_id if reader else None, page)
    table = tournament.table(division)
    rows = [_row(line.place, line.entrant, line_detail(tournament, line), reader) for line in table]
    legend = table_legend(tournament, table) if table else _("Nobody has played yet.")
    if division is None:
        return _list(rows, legend, page)
    members = [line.entrant for line in table]
    return Standing(
        [StandingPartJson(title=division_name(division, members), rows=rows, legend=legend)],
        page=division,
        pages=tournament.divisions,
        previous_label=division_name(division - 1, members) if division > TOP_DIVISION else None,
        next_label=division_name(division + 1, members) if division < tournament.divisions else None,
    )


def _list(rows: list[TableRowJson], legend: str, page: int) -> Standing:
    pages = max(1, ceil(len(rows) / PLAYERS_ON_A_PAGE))
    page = min(
        page or next((index // PLAYERS_ON_A_PAGE + 1 for index, row in enumerate(rows) if row["isOwn"]), 1), pages
    )
    shown = rows[(page - 1) * PLAYERS_ON_A_PAGE : page * PLAYERS_ON_A_PAGE]
    title = _("Players: {number}", number=whole(len(rows)))
    return Standing([StandingPartJson(title=title, rows=shown, legend=legend)], page, pages)


def _bracket(tournament: Tournament, bracket: Bracket, reader: Entrant | None, page: int) -> Standing:
    sections, seed = words.parts_of(bracket), reader.seed if reader else None
    own = words.part_holding(bracket, bracket.latest_pairing_of(seed)) if seed else sections[0]
    page, parts = min(page or sections.index(own) + 1, len(sections)), []
    for numbers in reversed(words.rounds_of(bracket, sections[page - 1])):
        rows = [
            TableRowJson(
                place="",
                name=words.pairing_line(bracket, number, lambda each: _name(tournament.seeded(each))),
                detail="",
                path=None,
                isOwn=seed in bracket.sides(number),
            )
            for number in numbers
            if None not in bracket.sides(number)
        ]
        parts += [StandingPartJson(title=words.round_name(numbers[0]), rows=rows, legend="")] if rows else []
    return Standing(parts, page, len(sections))


def _row(place: int, entrant: Entrant, detail: str, reader: Entrant | None) -> TableRowJson:
    return TableRowJson(place=str(place), name=_name(entrant), detail=detail, path=None, isOwn=entrant == reader)


def _name(entrant: Entrant) -> str:
    return isolated(entrant.name)
