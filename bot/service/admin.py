"""What a server's admins may do. Each use case reaches that one server only."""

from bot.game.errors import NotNow
from bot.game.states import Ending
from bot.service.session import Session, UseCases, use_case
from db.games import unfinished_games
from db.seasons import remove_from_season, start_season
from db.standings import current_season


class Admin(UseCases):
    @use_case
    async def new_season(self, session: Session, guild_id: int, ending: int) -> int:
        """`ending` is the season that the admin was asked about, so that confirming twice starts one."""
        if await current_season(self.store.database, guild_id) != ending:
            raise NotNow(f"Season {ending} has already ended.")
        async with session.write() as connection:
            await start_season(connection, guild_id, ending + 1, self.store.now())
        return ending + 1

    @use_case
    async def remove(self, session: Session, guild_id: int, player_id: int) -> bool:
        async with session.write() as connection:
            return await remove_from_season(connection, guild_id, player_id)

    @use_case
    async def end_games(self, session: Session, guild_id: int, player_id: int) -> list[int]:
        """Ends the player's games and challenges that began in this server, and returns their ids."""
        matches = [await session.find(game_id) for game_id in await unfinished_games(self.store.database, player_id)]
        ending = [match for match in matches if match.guild_id == guild_id and not match.status.is_over]
        if ending:
            revisions = [(match, match.end(Ending.BY_ADMIN, None, self.store.now())) for match in ending]
            await self.store.save(revisions, interaction_id=session.actor.interaction_id)
        return [match.id for match in ending]
