"""A player's past games, and their record against one rival."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from bot.game.board.rules import COMPUTERS, Opponent
from bot.game.match.states import Origin, Person, PlayerKind, Visibility
from bot.game.match.viewers import Viewer
from bot.service.core.attempt import UseCases
from bot.service.core.mapping import person_from, recorded_from
from bot.service.standings.ratings import ratings_of
from db.accounts.players import read_player
from db.play.history import count_results, past_games
from db.play.records import PastGame, PastGames, StoredPlayer
from db.play.tables import PARTY
from db.standings.ratings import rating_history
from db.standings.records import Totals

GAMES_PER_PAGE, RATINGS_DRAWN = 10, 100


class Sort(StrEnum):
    """Of past games."""

    ALL = "all"
    WON = "won"
    LOST = "lost"
    DUEL = "duel"
    COMPUTER = "computer"
    DAILY = "daily"
    PARTY = "party"


class PastGamesPage(NamedTuple):
    games: list[PastGame]
    number: int
    has_more: bool


_OPPONENTS: dict[Sort, Sequence[str]] = {
    Sort.DUEL: [Opponent.DUEL],
    Sort.COMPUTER: [*COMPUTERS, Opponent.SOLO],
    Sort.DAILY: [Opponent.DAILY],
    Sort.PARTY: [PARTY],
}


class Profiles(UseCases):
    async def person(self, *, handle: int | None = None, player_id: int | None = None) -> Person | None:
        player = await read_player(self.store.database, handle=handle, player_id=player_id)
        return person_from(player) if player and player.kind != PlayerKind.BOT else None

    async def past_games(
        self, viewer: Viewer, player_id: int, sort: Sort = Sort.ALL, page: int = 1, rival_id: int | None = None
    ) -> PastGamesPage:
        """Somebody else gets only lobby games that have no link. By any other, a friend would know whose alias this is.

        With `rival_id`, the duels against them. Those of the lobby are left out, or they would give away an alias.
        """
        is_own, won = viewer.player_id == player_id, {Sort.WON: True, Sort.LOST: False}.get(sort)
        wanted = PastGames(player_id, _OPPONENTS.get(sort, ()), won, rival_id)
        wanted = wanted._replace(from_lobby=False) if rival_id else wanted
        if not is_own:
            wanted = wanted._replace(visibility=viewer.sees, without_visibility=Visibility.WORLD, from_lobby=True)
        found = await past_games(self.store.database, wanted, (page - 1) * GAMES_PER_PAGE, GAMES_PER_PAGE + 1)
        games = [game._replace(rival=_as_known(game, is_own)) for game in found[:GAMES_PER_PAGE]]
        if not is_own:  # An event's name would tell its server.
            games = [game._replace(tournament_name=None) for game in games]
        return PastGamesPage(games, page, len(found) > GAMES_PER_PAGE)

    async def head_to_head(self, player_id: int, rival_id: int, *, as_strangers: bool) -> tuple[int, int]:
        """The player's wins and losses. What two did under aliases and under names is never added up."""
        return await count_results(
            self.store.database, PastGames(player_id, rival_id=rival_id, from_lobby=as_strangers)
        )

    async def last_duel_as_strangers(self, player_id: int, rival_id: int) -> int | None:
        """The id of the one from which a rematch can be asked. One under their names would give away the alias."""
        wanted = PastGames(player_id, rival_id=rival_id, from_lobby=True, has_result=True)
        return next((game.id for game in await past_games(self.store.database, wanted, 0, 1)), None)

    async def rating(self, table: int, player_id: int) -> Totals | None:
        async with self.store.database.read() as connection:
            rating = (await ratings_of(connection, table, [player_id]))[player_id]
        return rating if rating.duels else None

    async def rating_graph(self, table: int, player_id: int) -> list[int]:
        changes = await rating_history(self.store.database, table, player_id, RATINGS_DRAWN)
        return [changes[0].before, *(change.after for change in changes)] if changes else []


def _as_known(game: PastGame, is_own: bool) -> StoredPlayer | None:
    """A friend's name comes without their handle, which would lead to their alias."""
    stored = game.recording.owner if game.recording else game.rival
    rival = recorded_from(game.recording).owner if game.recording else stored and person_from(stored)
    if stored is None or rival is None or game.opponent == PARTY:
        return None
    among_friends = 0 if Origin(game.origin).is_lobby else game.id
    if not rival.is_stranger and is_own and among_friends:
        return stored._replace(name=rival.name, handle=0)
    stranger = rival if rival.is_stranger else rival.as_a_stranger(among_friends)
    return stored._replace(name=stranger.name, handle=stranger.handle)


def has_rival_to_challenge(game: PastGame) -> bool:
    """A recording's owner never played this player, and a tournament's game is not repeated."""
    is_plain_duel = game.opponent == Opponent.DUEL and game.recording is None and game.tournament_name is None
    return is_plain_duel and game.rival is not None and game.rank is not None
