"""A person's finished games as a file. Past Discord's limit for one, they come zipped, a part for each press."""

import asyncio
from contextlib import aclosing
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from discord import ButtonStyle

from bot.chat.core.context import Call, Feature
from bot.chat.core.screen import Attachment, Button, Screen, custom_id
from bot.game.errors import NextStep, NotNow
from bot.i18n.messages import Message, _, ngettext
from bot.render.game_records import EXPORT_NAME, json_line
from db.play.records import Bookmark

MOST_BYTES = 10 << 20  # Where Discord would take more, this bounds the memory and the time that one press takes.
HEADROOM_BYTES = 200_000  # For one more game, and for what the compressor has yet to write.


async def press_export(call: Call, *bookmark: str) -> Screen:
    after = Bookmark(*map(int, bookmark)) if bookmark else None
    limit = min(call.interaction.filesize_limit, MOST_BYTES)
    archive, count, plain_bytes, has_more = BytesIO(), 0, 0, False
    async with call.one_at_a_time(), aclosing(call.service.export.games(call.actor.id, after)) as games:
        with ZipFile(archive, "w", ZIP_DEFLATED) as zipped, zipped.open(EXPORT_NAME, "w") as file:
            async for game in games:
                if has_more := archive.tell() > limit - HEADROOM_BYTES:
                    break
                plain_bytes += file.write(json_line(game))
                count, after = count + 1, game.bookmark
    if not count or after is None:
        raise NotNow(Message("You have no finished game yet."), NextStep.START_GAME)
    attachment = Attachment(f"{EXPORT_NAME}.zip", archive.getvalue())
    if plain_bytes <= limit:
        attachment = Attachment(EXPORT_NAME, await asyncio.to_thread(ZipFile(archive).read, EXPORT_NAME))
    line = ngettext("{count} finished game, as JSON Lines.", "{count} finished games, as JSON Lines.", count)
    older = Button(_("Older games"), custom_id("export", *after), ButtonStyle.primary)
    return Screen([line], [[older]] if has_more else [], attachment=attachment)


FEATURE = Feature([], {"export": press_export})
