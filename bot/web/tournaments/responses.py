"""A tournament's standing, a page at a time. Page 0 is the one that the reader is on."""

from math import ceil
from typing import NamedTuple

from bot.game.tournaments.actions import entry_actions
from bot.game.tournaments.knockout import Bracket
from bot.game.tournaments.tournament import Entrant, Stage, Tournament
from bot.i18n.formats import whole
from bot.i18n.messages import _
from bot.render import tournaments as words
from bot.web.core.names import isolated
from bot.web.standings.schema import TableRowJson
from bot.web.tournaments.schema import StandingPartJson, TournamentJson

PLAYERS_ON_A_PAGE = 25


class Standing(NamedTuple):
    parts: list[StandingPartJson]
    page: int = 1
    pages: int = 1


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
        actions=sorted(entry_actions(tournament, reader)),
    )


def _progress(tournament: Tournament, reader: Entrant) -> list[str]:
    if tournament.stage is Stage.OPEN and not reader.is_out:
        return [_("You have joined {tournament}.", tournament=isolated(words.edition_name(tournament.plan)))]
    if tournament.bracket:
        return words.knockout_progress(tournament, tournament.bracket, reader, _name)
    if tournament.is_league:
        return [words.league_progress(tournament, reader)]
    return words.race_progress(tournament, reader) if tournament.is_race else []


def _standing(tournament: Tournament, reader: Entrant | None, page: int) -> Standing:
    if tournament.stage is Stage.OPEN:
        return _list([(each, "") for each in tournament.players], reader, page)
    if tournament.stage not in (Stage.RUNNING, Stage.FINISHED):
        return Standing([])
    if tournament.bracket:
        return _bracket(tournament, tournament.bracket, reader, page)
    if tournament.is_race:
        return _list([(each, words.race_score(tournament, each)) for each in tournament.race_table()], reader, page)
    ((division, lines),) = tournament.league_tables().items()
    rows = []
    for place, line in enumerate(lines, 1):
        detail = f"{words.league_score(line)} {words.movement(tournament, division, place, lines)}".rstrip()
        rows.append(_row(place, tournament.entrant(line.entrant_id), detail, reader))
    part = StandingPartJson(title=words.division_name(tournament, division), rows=rows)
    return Standing([part], division, tournament.divisions)


def _list(entries: list[tuple[Entrant, str]], reader: Entrant | None, page: int) -> Standing:
    rows = [_row(place, entrant, detail, reader) for place, (entrant, detail) in enumerate(entries, 1)]
    pages = max(1, ceil(len(rows) / PLAYERS_ON_A_PAGE))
    page = min(
        page or next((index // PLAYERS_ON_A_PAGE + 1 for index, row in enumerate(rows) if row["isOwn"]), 1), pages
    )
    shown = rows[(page - 1) * PLAYERS_ON_A_PAGE : page * PLAYERS_ON_A_PAGE]
    return Standing([StandingPartJson(title=_("Players: {number}", number=whole(len(rows))), rows=shown)], page, pages)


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
        parts += [StandingPartJson(title=words.round_name(numbers[0]), rows=rows)] if rows else []
    return Standing(parts, page, len(sections))


def _row(place: int, entrant: Entrant, detail: str, reader: Entrant | None) -> TableRowJson:
    return TableRowJson(place=str(place), name=_name(entrant), detail=detail, path=None, isOwn=entrant == reader)


def _name(entrant: Entrant) -> str:
    return isolated(entrant.name)
