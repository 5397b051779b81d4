"""Runs a command or a button: admission, the one error handler, and delivery."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from enum import StrEnum
from functools import wraps
from typing import Any, Concatenate, NamedTuple, ParamSpec

import discord
from discord import app_commands

from bot.chat.admission import Admission
from bot.chat.delivery import UNDELIVERED, Delivery, describe_failure
from bot.chat.duel_boards import DuelBoards
from bot.chat.easel import Easel
from bot.chat.screen import Attachment, Screen, say
from bot.game.errors import Refusal
from bot.game.rules import Opponent
from bot.render.pictures import Picture
from bot.service.actor import Actor
from bot.service.errors import Busy, StorageError
from bot.service.service import Service


class Outcome(StrEnum):
    OK = "ok"
    REFUSED = "refused"
    BUSY = "busy"
    FAILED = "failed"
    UNDELIVERED = "undelivered"


class ServingClient(discord.AutoShardedClient):
    """What a handler can count on finding at `interaction.client`."""

    service: Service
    admission: Admission
    duel_boards: DuelBoards
    easel: Easel
    observers: list[Callable[[str, Outcome, float], None]]  # Told each command's name, outcome and seconds.


Interaction = discord.Interaction[ServingClient]
Options = ParamSpec("Options")

AUTOCOMPLETE_TIMEOUT_S = 2
MAX_CHOICES, MAX_CHOICE_LENGTH = 25, 100
UNKNOWN_INTERACTION, ALREADY_ACKNOWLEDGED = 10062, 40060
STORAGE_TROUBLE = "I cannot reach my saved games just now. Try again in a moment: `/board` shows where you stand."
UNSENT = "I could not send my reply. Nothing is lost: `/board` shows where you stand."
OWN_FAULT = "Something went wrong on my side. Your game is safe: `/board` shows where you stand."

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Call:
    interaction: Interaction
    service: Service
    actor: Actor
    delivery: Delivery

    @property
    def is_press(self) -> bool:
        return self.interaction.message is not None

    @property
    def pressed_in_public(self) -> bool:
        return self.interaction.message is not None and not self.interaction.message.flags.ephemeral

    def one_at_a_time(self) -> asyncio.Lock:
        return self.interaction.client.admission.one_at_a_time(self.actor.id)

    async def draw(self, paint: Callable[[], Picture]) -> Attachment:
        async with self.one_at_a_time():
            return await self.interaction.client.easel.draw(paint)

    def expect_visibility_of_current_game(self, *, duel_is_public: bool = True) -> None:
        async def is_public() -> bool:
            view = await self.service.games.peek(self.actor)
            return view is not None and view.public and (duel_is_public or view.opponent is not Opponent.DUEL)

        self.delivery.will_be_public = is_public


Press = Callable[..., Awaitable[Screen]]
"""A button's handler: takes the Call and then the parts of the button's id, as text."""


class Feature(NamedTuple):
    commands: Sequence[app_commands.Command[Any, ..., None] | app_commands.Group]
    buttons: Mapping[str, Press]  # By the first part of a button's id.


def name_of(user: discord.abc.User) -> str:
    """Not the nickname, which belongs to one server."""
    return user.global_name or user.name


def actor_of(interaction: Interaction) -> Actor:
    user = interaction.user
    return Actor(user.id, name_of(user), interaction.channel_id or user.id, interaction.guild_id, interaction.id)


def answers(
    handler: Callable[Concatenate[Call, Options], Awaitable[Screen]],
) -> Callable[Concatenate[Interaction, Options], Coroutine[Any, Any, None]]:
    """Turns a function from a Call to a Screen into a slash command's callback."""

    @wraps(handler)
    async def callback(interaction: Interaction, /, *args: Options.args, **kwargs: Options.kwargs) -> None:
        name = interaction.command.qualified_name if interaction.command else "unknown"
        await respond(interaction, f"/{name}", lambda call: handler(call, *args, **kwargs))

    return callback


def suggests(
    suggest: Callable[[Service, Actor, str], Awaitable[list[tuple[str, str]]]],
) -> Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]:
    """Turns a function that returns labels and values into an autocomplete callback, which cannot defer."""

    async def callback(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        try:
            with interaction.client.admission.admit(interaction.user.id):
                async with asyncio.timeout(AUTOCOMPLETE_TIMEOUT_S):
                    found = await suggest(interaction.client.service, actor_of(interaction), typed)
        except Refusal:
            return []
        except (StorageError, TimeoutError) as error:
            log.warning("Autocomplete had nothing to offer: %s", str(error) or "the database is slow")
            return []
        return [
            app_commands.Choice(name=label[:MAX_CHOICE_LENGTH], value=value)
            for label, value in found[:MAX_CHOICES]
            if len(value) <= MAX_CHOICE_LENGTH
        ]

    return callback


async def respond(interaction: Interaction, name: str, work: Callable[[Call], Awaitable[Screen]]) -> None:
    client = interaction.client
    if not client.admission.first_sight(interaction.id):
        return
    call = Call(interaction, client.service, actor_of(interaction), Delivery(interaction))
    arrived, outcome = time.monotonic(), Outcome.OK
    with ExitStack() as admitted:
        try:
            admitted.enter_context(client.admission.admit(call.actor.id))
            screen = await work(call)
        except Exception as error:
            screen, outcome = say(explain(name, error)), _outcome_of(error)
        delivered = await _deliver(call, name, screen)
    for observe in client.observers:
        observe(name, outcome if delivered else Outcome.UNDELIVERED, time.monotonic() - arrived)


def explain(name: str, error: Exception) -> str:
    """The player's sentence. Anything but a refusal also gives the host a log line."""
    if isinstance(error, Refusal):
        return str(error)
    if isinstance(error, StorageError):
        log.error("%s failed: %s", name, error)
        return STORAGE_TROUBLE
    log.error("%s failed", name, exc_info=error)
    return OWN_FAULT


def _outcome_of(error: Exception) -> Outcome:
    if isinstance(error, Busy):
        return Outcome.BUSY
    return Outcome.REFUSED if isinstance(error, Refusal) else Outcome.FAILED


async def _deliver(call: Call, name: str, screen: Screen, *, last_try: bool = False) -> bool:
    try:
        message_id = await call.delivery.show(screen)
    except Exception as error:
        _log_undelivered(call, f"The reply to {name}", error)
        if not last_try and getattr(error, "code", None) not in (UNKNOWN_INTERACTION, ALREADY_ACKNOWLEDGED):
            await _deliver(call, name, say(UNSENT), last_try=True)
        return False
    try:
        if screen.aside:
            await call.delivery.follow_up(screen.aside)
        if screen.after and message_id:
            await screen.after(message_id)
    except Exception as error:
        _log_undelivered(call, f"The follow-up to {name}", error)
    return True


def _log_undelivered(call: Call, what: str, error: Exception) -> None:
    if call.interaction.client.is_closed():
        log.warning("%s was not delivered: the bot is stopping", what)
    elif isinstance(error, UNDELIVERED):
        log.warning("%s was not delivered: %s", what, describe_failure(error))
    else:
        explain(what, error)
