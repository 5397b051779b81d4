"""/play: what waits for a player, and every way to begin a game."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from discord import ButtonStyle, app_commands

from bot.chat.board.grids import bold, small
from bot.chat.core.context import Call, Feature
from bot.chat.core.names import plain_name
from bot.chat.core.responding import answers
from bot.chat.core.screen import Button, Row, Screen, custom_id, in_rows
from bot.chat.core.set_up import SetUp, start_button
from bot.chat.lobby.screens import lobby_buttons
from bot.chat.play.present import inbox_entries
from bot.game.board.rules import STANDARD
from bot.game.match.states import Pace
from bot.i18n.messages import _
from bot.render.bots import ladder_title
from bot.render.core.titles import names_in, product_name
from bot.render.daily import daily_state
from bot.render.duels import unseen_ending_line
from bot.render.lobby import recordings_line
from bot.render.play.levels import LEVELS, level_name, tactic_of
from bot.service.servers.settings import ServerSettings

WAITING_GAMES_SHOWN = 5


@app_commands.command(description="Play: a stranger, a friend, the computer, a party, the daily board or a puzzle")
@answers
async def play(call: Call) -> Screen:
    return replace(await press_play(call), in_place=True)


async def press_play(call: Call, back: str = "") -> Screen:
    """It opens below a last screen, and in place of one of its own."""
    service, actor = call.service, call.actor
    lines, rows = [bold(product_name())], list[Row]()
    if waiting := await _what_waits(call):
        lines += [f"{number}. {headline}" for number, (headline, _open) in enumerate(waiting, 1)]
        rows.append([open_button(number) for number, (_headline, open_button) in enumerate(waiting, 1)])
    else:
        lines.append(_("Find and sink the hidden fleet before yours is sunk. Whom will you play?"))
    if recordings := recordings_line(await service.lobby.recording_scores(actor.id)):
        lines.append(recordings)
    daily = service.daily
    begun = await daily.state(actor.id)
    is_among_the_games = begun is not None and begun.day == daily.today() and not begun.status.is_over
    if not is_among_the_games:
        lines.append(small(daily_state(begun, daily.today(), f"<t:{daily.next_at()}:R>")))
    settings = await service.store.servers.settings(actor.guild_id)
    if settings.lobby:
        rows.append(lobby_buttons())
    return Screen(lines, [*rows, *_ways_to_play(call, settings)], in_place=bool(back))


async def _what_waits(call: Call) -> list[tuple[str, Callable[[int], Button]]]:
    """Each as its headline and its button. Results that the player has yet to see come first."""
    endings: list[tuple[str, Callable[[int], Button]]] = [
        (bold(unseen_ending_line(view, names_in(view, plain_name))), partial(_open_ending_button, view.id))
        for view in await call.service.games.unseen_endings(call.actor.id)
    ]
    games = [(entry.headline, entry.open) for entry in await inbox_entries(call) if entry.awaits]
    return [*endings, *games][:WAITING_GAMES_SHOWN]


def _open_ending_button(game_id: int, number: int) -> Button:
    return Button(_("Open {number}", number=number), custom_id("past-game", game_id), ButtonStyle.primary)


def _ways_to_play(call: Call, settings: ServerSettings) -> list[Row]:
    people = [
        Button(_("A friend"), custom_id("play-friend"), ButtonStyle.primary),
        Button(_("The computer"), custom_id("play-computer"), ButtonStyle.primary),
        Button(_("A party"), custom_id("party"), ButtonStyle.primary),
    ]
    alone = [Button(_("Daily board"), custom_id("daily")), Button(_("Puzzles"), custom_id("puzzle"))]
    if call.actor.guild_id:
        alone.append(Button(_("Tournaments"), custom_id("tournaments")))
    if settings.web_leaderboard:
        alone.append(Button(_("Leaderboard"), custom_id("member-ranks")))
    more = [Button(_("My games"), custom_id("inbox", 1)), Button(_("How to play"), custom_id("help"))]
    if settings.lobby:
        more.insert(1, Button(_("Ratings"), custom_id("lobby-ratings", 1)))
    return [people, alone, more]


async def press_friend(call: Call) -> Screen:
    lines, rows = [bold(_("A friend"))], list[Row]()
    if call.interaction.context.dm_channel:
        lines.append(_("Nobody else can join us here. Use `/duel` in a server or a group chat."))
    else:
        lines.append(_("Challenge whoever is in this channel: now, in turns, or each at your own pace."))
        lines.append(small(_("`/duel` names one person, and takes other rules.")))
        live = Button(_("Now, in turns"), custom_id("challenge", Pace.LIVE), ButtonStyle.primary)
        rows.append([live, Button(_("At our own pace"), custom_id("challenge", Pace.OWN), ButtonStyle.primary)])
    by_link = [Button(_("Invite by link"), custom_id("challenge-by-link"))] if call.service.sign_in.web_url else []
    return Screen(lines, [*rows, [*by_link, _back_button()]], in_place=True)


async def press_computer(call: Call) -> Screen:
    lines = [f"**{level_name(level)}**: {tactic_of(level)}" for level in LEVELS]
    levels = [start_button(level_name(level), SetUp(STANDARD, level, public=False)) for level in LEVELS]
    others = [_back_button()]
    meets_strangers = (await call.service.store.servers.settings(call.actor.guild_id)).lobby
    if meets_strangers and await call.service.ladder.has_bots():
        lines.append(f"**{ladder_title()}**: " + _("Programs that people have written."))
        others.insert(0, Button(ladder_title(), custom_id("bots", 1), ButtonStyle.primary))
    return Screen(lines, [*in_rows(levels, 3), others], in_place=True)


def _back_button() -> Button:
    return Button(_("Back"), custom_id("play", "back"))


FEATURE = Feature([play], {"play": press_play, "play-friend": press_friend, "play-computer": press_computer})
