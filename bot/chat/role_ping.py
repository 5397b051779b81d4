"""Tells a server's chosen role of an open challenge."""

from bot.chat.call import Call
from bot.chat.screen import Screen
from bot.chat.screens.server_setup import role_ping
from bot.game.view import MatchView


async def ping_for(call: Call, challenge: MatchView) -> Screen | None:
    """A message to follow the challenge, if one is due."""
    if challenge.seats[1].player_id is not None:
        return None
    if (role_id := await call.service.store.servers.role_to_ping(challenge.guild_id)) is None:
        return None
    with call.in_public():
        return role_ping(role_id, call.actor.name)
