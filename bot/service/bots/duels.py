"""A person's duel against a recording of one of a bot's boards, so that the bot need not be running."""

from dataclasses import dataclass, replace

from bot.game.board.rules import Opponent
from bot.game.errors import NotNow
from bot.game.match.kinds import BOT_DUEL
from bot.game.match.recorded import LEVEL_RATINGS, RECORDED_SEAT
from bot.game.match.states import Origin
from bot.i18n.messages import Message
from bot.service.bots.accounts import NO_SUCH_BOT
from bot.service.bots.ladder import placed_run
from bot.service.core.actor import Snapshot
from bot.service.core.attempt import Attempt, UseCases, use_case
from bot.service.core.hosted import hosted
from bot.service.lobby.blocks import check_not_blocked
from bot.service.lobby.recorded_duels import RecordedDuels, Source
from db.bots import ladder as stored
from db.bots.accounts import bot_with_handle, bot_with_id
from db.bots.records import StoredBot
from db.core.errors import Conflict
from db.lobby.records import ShownAs


@dataclass(frozen=True, kw_only=True)
class BotDuels(UseCases):
    recorded_duels: RecordedDuels

    @use_case
    async def play(self, attempt: Attempt, handle: int) -> Snapshot:
        """Opens the actor's unfinished duel against that bot, if they have one."""
        return await self._play(attempt, await bot_with_handle(self.store.database, handle))

    @use_case
    async def play_again(self, attempt: Attempt, game_id: int) -> Snapshot:
        match, _ = await attempt.own(game_id)
        bot = match.seats[RECORDED_SEAT].shooter if match.kind is BOT_DUEL else None
        return await self._play(attempt, await bot_with_id(self.store.database, bot.id) if bot else None)

    async def _play(self, attempt: Attempt, bot: StoredBot | None) -> Snapshot:
        database, actor = self.store.database, attempt.actor
        if bot is None or bot.is_banned:
            raise NotNow(NO_SUCH_BOT)
        if going_on := await stored.unfinished_duel(database, actor.id, bot.player.id):
            match = await attempt.find(going_on)
            return await attempt.save((match, attempt.brought_here(match)))
        await check_not_blocked(self.store, actor.id, bot.player.id)
        run = placed_run(await stored.runs_of(database, bot.player.id))
        if not (boards := await stored.sunk_boards(database, run) if run else []):
            raise NotNow(Message("That bot has not finished enough boards to be played."))
        presence, person = attempt.new_presence(), await attempt.stored_person()
        if (played := await self.store.load(self.computer.rng.choice(boards).game_id)) is None:
            raise Conflict("a bot's board has just made room for a newer one")
        shown_as = ShownAs.NAME if bot.owner_id == actor.id else ShownAs.ALIAS
        # The hunt is whole and the duel unrated, so the rating decides nothing.
        source = Source(played, 0, shown_as, LEVEL_RATINGS[Opponent.NORMAL])
        new, writes = await self.recorded_duels.against(source, person)
        duel = hosted(replace(new, origin=Origin.LADDER), actor.guild_id, presence)
        return await attempt.save((None, duel), also=writes)
