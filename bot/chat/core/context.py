"""What a command's or a button's handler is given, and what a feature hands to the client."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from enum import StrEnum
from types import MappingProxyType
from typing import Any, NamedTuple, Protocol

import discord
from discord import app_commands

from bot.chat.core.delivery import Delivery
from bot.chat.core.picture_queue import PictureQueue
from bot.chat.core.screen import Attachment, Screen
from bot.i18n.languages import ENGLISH, speaking
from bot.render.pictures.drawing.picture import Picture
from bot.service.core.actor import Actor
from bot.service.core.admission import Admission
from bot.service.core.views import HostedView
from bot.service.live.public_boards import BoardState
from bot.service.play.choosing import LOOKING, Purpose
from bot.service.service import Service
from db.core.records import Job
from db.live.records import Post, ReplyToken

TOKEN_LIFE_S = 14 * 60


class Handled(StrEnum):
    OK = "ok"
    REFUSED = "refused"
    BUSY = "busy"
    FAILED = "failed"
    UNDELIVERED = "undelivered"


class KeepsBoards(Protocol):
    """Keeps each match's public board current. The client is given one, so that `core/` imports no feature."""

    async def shown(
        self, interaction: discord.Interaction, view: HostedView, message_id: int, mentioned: int | None = None
    ) -> None: ...

    async def update(self, job: Job, state: BoardState) -> None: ...

    async def check(self, view: HostedView, board: Post) -> None: ...


class ServingClient(discord.AutoShardedClient):
    """What a handler can count on finding at `interaction.client`."""

    service: Service
    admission: Admission
    board_keeper: KeepsBoards
    picture_queue: PictureQueue
    observers: list[Callable[[str, Handled, float], None]]  # Told each command's name, outcome and seconds.


Interaction = discord.Interaction[ServingClient]


@dataclass(frozen=True, slots=True)
class Call:
    interaction: Interaction
    service: Service
    actor: Actor
    delivery: Delivery
    language: str = ENGLISH  # The player's, which is spoken while their request is handled.
    shared_language: str = ENGLISH

    @property
    def pressed_in_public(self) -> bool:
        return self.interaction.message is not None and not self.interaction.message.flags.ephemeral

    def in_public(self) -> AbstractContextManager[None]:
        """Around the building of a message that everybody reads."""
        return speaking(self.shared_language)

    def one_at_a_time(self) -> asyncio.Lock:
        return self.interaction.client.admission.one_at_a_time(self.actor.id)

    async def draw(self, paint: Callable[[], Picture]) -> Attachment:
        async with self.one_at_a_time():
            return await self.interaction.client.picture_queue.draw(paint)

    def expect_visibility_of_current_game(self, *, duel_is_public: bool = True, purpose: Purpose = LOOKING) -> None:
        async def is_public() -> bool:
            view = await self.service.games.likeliest_here(self.actor, purpose)
            return view is not None and view.public and (duel_is_public or not view.kind.two_players)

        self.delivery.will_be_public = is_public


Press = Callable[..., Awaitable[Screen]]
"""A button's handler: takes the Call and then the parts of the button's id, as text."""

JobHandler = Callable[[ServingClient, Job], Awaitable[int | None]]
"""Returns None when the job is done, or else when to run it again."""


class Feature(NamedTuple):
    commands: Sequence[app_commands.Command[Any, ..., None] | app_commands.Group]
    buttons: Mapping[str, Press]  # By the first part of a button's id.
    jobs: Mapping[str, JobHandler] = MappingProxyType({})  # By kind.


def name_of(user: discord.abc.User) -> str:
    """Not the nickname, which belongs to one server."""
    return user.global_name or user.name


def actor_of(interaction: Interaction) -> Actor:
    user, now = interaction.user, interaction.client.service.store.now()
    channel_id = interaction.channel_id or user.id
    token = ReplyToken(interaction.token, now + TOKEN_LIFE_S, channel_id)
    locale = interaction.locale.value
    return Actor(user.id, name_of(user), channel_id, interaction.guild_id, interaction.id, locale, token)
