"""Sends a typed command to what is on screen, or says why it cannot go there and offers the rest."""

from collections.abc import Awaitable, Callable, Sequence

from bot.chat.core.context import Call
from bot.chat.core.screen import Screen
from bot.chat.play.game_option import live_game_id
from bot.chat.play.playables import KINDS
from bot.chat.play.which_game import Typed, which_game
from bot.game.errors import NotNow, Refusal
from bot.i18n.messages import translate
from bot.service.core.errors import NoGame, NotAGame, WhichGame
from bot.service.play.choosing import Purpose
from db.play.records import Playable

InGame = Callable[[int | None], Awaitable[Screen]]
"""Carries a command out in the game with that id, or else in the one on screen."""


async def carry_out(call: Call, typed: Typed, game: str | None, in_game: InGame) -> Screen:
    """`game` is the command's option of that name, which overrules what is on screen."""
    if game is not None:
        return await in_game(await live_game_id(call.service, call.actor, game))
    try:
        return await _on_screen(call, typed, in_game)
    except WhichGame:
        return await _question(call, typed)
    except (NotNow, NoGame) as refusal:
        if offer := await offer_others(call, typed, refusal):
            return offer
        raise


async def offer_others(call: Call, typed: Typed, refusal: Refusal | None = None) -> Screen | None:
    """None if nothing here can take the command."""
    views, playables = (
        await call.service.games.able_here(call.actor, typed.purpose),
        await _playables(call, typed.purpose),
    )
    reason = translate(refusal.message) if refusal else ""
    return which_game(typed, views, playables, reason) if views or playables else None


async def press_playable(call: Call, kind: str, playable_id: str, number: str, command: str, *text: str) -> Screen:
    playable = Playable(kind, int(playable_id), int(number))
    handlers = {purpose.name: handler for purpose, handler in KINDS[kind].commands.items()}
    await call.service.games.note_on_screen(call.actor, playable)
    return await handlers[command](call, playable, ":".join(text))


async def _on_screen(call: Call, typed: Typed, in_game: InGame) -> Screen:
    try:
        return await in_game(None)
    except NotAGame as other:
        playable, is_certain = other.playable, other.is_certain
    kind = KINDS[playable.kind]
    if typed.purpose not in kind.commands:
        raise NotNow(kind.cannot)
    if not is_certain:
        return await _question(call, typed, [playable])
    return await kind.commands[typed.purpose](call, playable, typed.text)


async def _question(call: Call, typed: Typed, on_screen: Sequence[Playable] = ()) -> Screen:
    playables = list(dict.fromkeys([*on_screen, *await _playables(call, typed.purpose)]))
    return which_game(typed, await call.service.games.able_here(call.actor, typed.purpose), playables)


async def _playables(call: Call, purpose: Purpose) -> list[Playable]:
    listers = [kind.here for kind in KINDS.values() if kind.here and purpose in kind.commands]
    return [playable for here in listers for playable in await here(call)]
