"""A player's own settings and data."""

from bot.game import duel
from bot.game.match import Match
from bot.game.rules import Opponent
from bot.game.states import Ending, Status
from bot.service.actor import Style
from bot.service.session import Session, UseCases, use_case
from db.games import unfinished_games
from db.players import erase_player, store_style


class Account(UseCases):
    @use_case
    async def style(self, session: Session, chosen: Style | None = None) -> Style:
        if chosen:
            async with session.write() as connection:
                await store_style(connection, session.actor.id, session.actor.name, chosen)
        return chosen or Style(session.profile.style)

    @use_case
    async def forget(self, session: Session) -> list[int]:
        """Leaves every duel first, so that nobody escapes a loss this way. Returns the ids of those duels."""
        player_id, now = session.actor.id, self.store.now()

        def leave(match: Match) -> Match:
            if match.opponent is not Opponent.DUEL or match.status.is_over:
                return match
            if match.status is Status.CHALLENGE:
                return duel.decline(match, player_id, now)
            return match.concede(match.seat_of(player_id), Ending.RESIGNED, now)

        unfinished = await unfinished_games(self.store.database, player_id)
        left = [game_id for game_id in unfinished if await self.store.revise(game_id, leave)]
        async with session.write() as connection:
            await erase_player(connection, player_id)
        return left
