"""Chooses the screen for a tournament, and what it adds to the boards of its games."""

from functools import partial

from bot.chat.board.layout import Extras
from bot.chat.core.context import ServingClient
from bot.chat.core.screen import Screen
from bot.chat.tournaments.entry_screens import entry_blocks, entry_rows
from bot.chat.tournaments.knockout_screens import knockout_extras, knockout_standing, part_to_show, picture_title
from bot.chat.tournaments.race_screens import race_extras, race_standing
from bot.chat.tournaments.screen_parts import OWN_PAGE, heading, outcome, short_name
from bot.game.match.kinds import KNOCKOUT, RACE
from bot.game.match.view import MatchView
from bot.game.tournaments.tournament import Stage, Tournament
from bot.render.pictures.bracket import bracket_picture
from bot.service.service import Service


async def standing(
    client: ServingClient, tournament: Tournament, reader_id: int | None = None, page: int = OWN_PAGE
) -> Screen:
    """Private for a reader, and without one the tournament's public message."""
    screen = partial(Screen, private=reader_id is not None, in_place=True)
    if tournament.stage is Stage.OPEN:
        return screen(entry_blocks(tournament, reader_id), entry_rows(tournament))
    if tournament.stage not in (Stage.RUNNING, Stage.FINISHED):
        return screen([*heading(tournament), outcome(tournament)])
    if (bracket := tournament.bracket) is None:
        return screen(*race_standing(tournament, page, reader_id))
    part = part_to_show(tournament, bracket, page, reader_id)
    names = {entrant.seed: short_name(entrant) for entrant in tournament.entrants if entrant.seed}
    picture = await client.picture_queue.draw(
        partial(bracket_picture, bracket, part, names, picture_title(tournament, bracket, part))
    )
    return screen(*knockout_standing(tournament, bracket, part, reader_id), attachment=picture)


async def with_tournament(service: Service, view: MatchView, extras: Extras) -> Extras:
    if view.tournament_id is None or view.kind not in (RACE, KNOCKOUT):
        return extras
    player_id = view.seats[view.seat].player_id
    if view.kind is RACE and view.status.is_over:
        return race_extras(await service.tournaments.read_for(view.tournament_id, player_id), view, extras)
    with_it = race_extras if view.kind is RACE else knockout_extras
    return with_it(await service.tournaments.read(view.tournament_id, player_id), view, extras)
