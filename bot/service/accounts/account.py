"""A player's own settings and data."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from bot.game.errors import NotNow
from bot.game.lobby.aliases import alias_of
from bot.game.match import duel
from bot.game.match.states import PlayerKind
from bot.game.party import rounds
from bot.i18n.languages import closest_language
from bot.i18n.messages import Message
from bot.service.core.actor import Actor, NoticeMode, Style
from bot.service.core.attempt import Attempt, UseCases, use_case
from bot.service.core.bus import SESSION_ENDED, TopicUpdate, player_topic
from bot.service.core.hosted import HostedMatch
from bot.service.core.match_events import PlayerForgotten
from bot.service.core.preferences import language_of, language_of_server
from bot.service.jobs.installation import GAMES_ERASED_AT_ONCE, erasing_job
from bot.service.party.moves import PartyMoves
from db.accounts.players import erase_player, show_name, store_players, update_player
from db.play.games import unfinished_games
from db.standings.records import HOST

AUTOMATIC = "auto"  # As a language: follow the player's own app.


class Preferences(NamedTuple):
    style: Style
    notices: NoticeMode
    language: str | None  # None follows the player's own app.
    shows_name: bool  # To strangers.
    alias: str | None  # None for somebody who is not stored.


@dataclass(frozen=True, kw_only=True)
class Account(UseCases):
    party_moves: PartyMoves

    async def style(self, actor: Actor, /, chosen: Style | None = None) -> Style:
        return (await self.preferences(actor, style=chosen)).style

    @use_case
    async def preferences(
        self,
        attempt: Attempt,
        style: Style | None = None,
        notices: NoticeMode | None = None,
        language: str | None = None,
        shows_name: bool | None = None,
    ) -> Preferences:
        """Changes those that are given."""
        actor, profile = attempt.actor, attempt.profile
        changes: dict[str, object] = {}
        if style:
            changes |= {"style": style, "style_chosen": True}
        if notices:
            changes["notices"] = notices
        if language:
            changes["language"] = None if language == AUTOMATIC else language
        if shows_name and (actor.kind is PlayerKind.GUEST or await self.store.servers.is_banned(HOST, actor.id)):
            raise NotNow(Message("Strangers can see you only by your alias."))
        if changes or shows_name is not None:
            async with attempt.write() as connection:
                await store_players(connection, [actor.person])
                await update_player(connection, actor.id, **changes, locale=actor.locale or profile.locale)
                if shows_name is not None:
                    await show_name(connection, actor.id, shows_name)
            attempt = await Attempt.open(self.store, actor)
        stored = attempt.profile
        mode, alias = NoticeMode(stored.notices or NoticeMode.MENTION), alias_of(stored.handle) if stored.name else None
        return Preferences(attempt.style, mode, stored.language, stored.shows_name, alias)

    async def language(self, actor: Actor) -> str:
        """For what only this player reads."""
        return closest_language(await self.store.chosen_language(actor.id) or actor.locale)

    async def language_of(self, player_id: int) -> str:
        """For a message to this player that answers no request."""
        return language_of(await self.store.profile(player_id))

    async def shared_language(self, guild_id: int | None, player_id: int | None = None) -> str:
        """For what everybody reads: the server's, or outside servers that of the player who began it."""
        if guild_id is None and player_id is not None:
            return await self.language_of(player_id)
        return language_of_server(await self.store.servers.settings(guild_id))

    @use_case
    async def forget(self, attempt: Attempt) -> list[int]:
        """Leaves every duel first, so that nobody escapes a loss this way. Returns the ids of those duels."""
        store, player_id, now = self.store, attempt.actor.id, self.store.now()

        def leave(match: HostedMatch) -> HostedMatch:
            return duel.leave(match, player_id, now) if match.kind.two_players else match

        unfinished = await unfinished_games(store.database, player_id)
        left = [game_id for game_id in unfinished if await store.revise(game_id, leave, by=player_id)]
        for party_id in await unfinished_games(store.database, player_id, parties=True):
            forget = partial(rounds.forget, player_id=player_id, now=now)
            await self.party_moves.apply_until_stored(party_id, forget)
        erase = partial(erase_player, player_id=player_id, at_once=GAMES_ERASED_AT_ONCE)
        side_effects = [*store.events.side_effects([PlayerForgotten(player_id, now)]), erase, erasing_job(now)]
        await store.save_side_effects(
            side_effects, attempt.actor.interaction_id, [TopicUpdate(player_topic(player_id), SESSION_ENDED)]
        )
        store.languages.pop(player_id, None)
        return left
