"""A button that posts something for everybody does so once, however often it is pressed."""

from bot.game.errors import Refusal
from bot.i18n.messages import Message
from bot.service.accounts.usage_marks import expiry_at
from bot.service.core.actor import Actor
from bot.service.core.attempt import UseCases
from bot.service.core.digests import digester
from bot.service.core.periods import DAY_S
from db.accounts.usage_marks import add_usage_mark, times_marked


class Sharing(UseCases):
    async def claim(self, actor: Actor, *what: object) -> None:
        """Refuses if the actor has posted `what` in this channel today or yesterday."""
        expires_at = (self.store.now() // DAY_S + 2) * DAY_S
        async with self.store.writing([expiry_at(expires_at)]) as connection:
            digest = (await digester(connection, writing=True))("post", actor.id, actor.channel_id, *what)
            await add_usage_mark(connection, digest, expires_at)
            if await times_marked(connection, digest) > 1:
                raise Refusal(Message("You have already posted that here."))
