"""A button that posts something for everybody does so once, however often it is pressed."""

from bot.game.errors import Refusal
from bot.i18n import Message
from bot.service.actor import Actor
from bot.service.digests import digester
from bot.service.periods import DAY_S
from bot.service.session import UseCases
from bot.service.traces import expiry_at
from db.traces import add_trace, times_traced


class Posts(UseCases):
    async def claim(self, actor: Actor, *what: object) -> None:
        """Refuses if the actor has posted `what` in this channel today or yesterday."""
        expires_at = (self.store.now() // DAY_S + 2) * DAY_S
        async with self.store.writing([expiry_at(expires_at)]) as connection:
            digest = (await digester(connection, writing=True))("post", actor.id, actor.channel_id, *what)
            await add_trace(connection, digest, expires_at)
            if await times_traced(connection, digest) > 1:
                raise Refusal(Message("You have already posted that here."))
