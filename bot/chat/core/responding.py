"""Runs a command or a button: admits it, picks its language, and sees that it gets an answer."""

import logging
import time
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import ExitStack
from functools import wraps
from typing import Any, Concatenate, ParamSpec

from bot.chat.core.context import Call, Handled, Interaction, actor_of
from bot.chat.core.delivery import UNDELIVERED, Delivery, describe_failure
from bot.chat.core.dm_question import dm_question
from bot.chat.core.failures import UNSENT, explain, failure_screen, outcome_of
from bot.chat.core.forced_private import explain_forced_privacy
from bot.chat.core.messenger import is_refusal
from bot.chat.core.screen import Screen, say
from bot.i18n.languages import closest_language, speaking
from bot.i18n.messages import translate
from bot.service.core.preferences import language_of_server

Options = ParamSpec("Options")

UNKNOWN_INTERACTION, ALREADY_ACKNOWLEDGED = 10062, 40060

log = logging.getLogger(__name__)


def answers(
    handler: Callable[Concatenate[Call, Options], Awaitable[Screen]],
) -> Callable[Concatenate[Interaction, Options], Coroutine[Any, Any, None]]:
    """Turns a function from a Call to a Screen into a slash command's callback."""

    @wraps(handler)
    async def callback(interaction: Interaction, /, *args: Options.args, **kwargs: Options.kwargs) -> None:
        name = interaction.command.qualified_name if interaction.command else "unknown"
        await respond(interaction, f"/{name}", lambda call: handler(call, *args, **kwargs))

    return callback


async def respond(interaction: Interaction, name: str, work: Callable[[Call], Awaitable[Screen]]) -> None:
    client = interaction.client
    if not client.admission.first_sight(interaction.id):
        return
    call = Call(interaction, client.service, actor_of(interaction), Delivery(interaction))
    arrived, outcome = time.monotonic(), Handled.OK
    with ExitStack() as request:
        async with client.service.scheduler.replying():
            try:
                request.enter_context(client.admission.admit(call.actor.id))
                call = await _with_languages(call)
                with speaking(call.language):
                    screen = await work(call)
            except Exception as error:
                with speaking(_best_known_language(call)):
                    screen, outcome = failure_screen(name, error), outcome_of(error)
            with speaking(_best_known_language(call)):
                delivered = await _deliver(call, name, screen)
            for observe in client.observers:
                observe(name, outcome if delivered else Handled.UNDELIVERED, time.monotonic() - arrived)


async def _with_languages(call: Call) -> Call:
    interaction, service, actor = call.interaction, call.service, call.actor
    language = shared_language = await service.account.language(actor)
    if actor.guild_id is not None:
        locale = interaction.guild_locale.value if interaction.guild_locale else None
        shared_language = language_of_server(await service.store.servers.note_locale(actor.guild_id, locale))
    return Call(interaction, service, actor, call.delivery, language, shared_language)


def _best_known_language(call: Call) -> str:
    """Without asking the database, which may be what has failed."""
    return closest_language(call.service.store.languages.get(call.actor.id) or call.actor.locale)


async def _deliver(call: Call, name: str, screen: Screen, *, last_try: bool = False) -> bool:
    try:
        async with call.service.holds.replying(call.actor, is_refusal):
            message_id = await call.delivery.show(screen)
    except Exception as error:
        _log_undelivered(call, f"The reply to {name}", error)
        if not last_try and getattr(error, "code", None) not in (UNKNOWN_INTERACTION, ALREADY_ACKNOWLEDGED):
            await _deliver(call, name, say(translate(UNSENT)), last_try=True)
        return False
    try:
        await _follow_through(call, screen, message_id)
    except Exception as error:
        _log_undelivered(call, f"The follow-up to {name}", error)
    return True


async def _follow_through(call: Call, screen: Screen, message_id: int | None) -> None:
    if call.delivery.was_forced_private:
        await explain_forced_privacy(call, screen)
    elif screen.board_of and message_id and not screen.private:
        await call.interaction.client.board_keeper.shown(call.interaction, screen.board_of, message_id, screen.mention)
    if screen.after and message_id and not call.delivery.was_forced_private:
        await screen.after(message_id)
    if screen.aside:
        aside_id = await call.delivery.follow_up(screen.aside)
        if screen.aside.after:
            await screen.aside.after(aside_id)
    if await call.service.notices.claim_dm_question(call.actor.id):
        await call.delivery.follow_up(dm_question())


def _log_undelivered(call: Call, what: str, error: Exception) -> None:
    if call.interaction.client.is_closed():
        log.warning("%s was not delivered: the bot is stopping", what)
    elif isinstance(error, UNDELIVERED):
        log.warning("%s was not delivered: %s", what, describe_failure(error))
    else:
        explain(what, error)
