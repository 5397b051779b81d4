"""/play: what waits for a player, and every way to begin a game."""

from dataclasses import replace

from discord import ButtonStyle, app_commands

from bot.chat.board.grids import bold, small
from bot.chat.core.context import Call, Feature
from bot.chat.core.responding import answers
from bot.chat.core.screen import Button, Row, Screen, custom_id, in_rows
from bot.chat.lobby.screens import withdraw_button
from bot.chat.play.present import inbox_entries
from bot.chat.play.questions import start_button
from bot.chat.play.set_up import SetUp
from bot.game.board.rules import STANDARD
from bot.game.match.states import Pace
from bot.i18n.messages import _, translate
from bot.render.core.titles import product_name
from bot.render.daily import daily_state
from bot.render.lobby import OFFER_STANDS
from bot.render.play.levels import LEVELS, level_name, tactic_of

WAITING_GAMES_SHOWN = 4


@app_commands.command(description="Play: a stranger, a friend, the computer, a party, the daily board or a puzzle")
@answers
async def play(call: Call) -> Screen:
    return replace(await press_play(call), in_place=True)


async def press_play(call: Call, back: str = "") -> Screen:
    """It opens below a last screen, and in place of one of its own."""
    service, actor = call.service, call.actor
    entries, offer = await inbox_entries(call), await service.lobby.waiting(actor.id)
    waiting = [entry for entry in entries if entry.awaits][:WAITING_GAMES_SHOWN]
    lines, rows = [bold(product_name())], list[Row]()
    if waiting:
        lines += [f"{number}. {entry.headline}" for number, entry in enumerate(waiting, 1)]
        rows.append([entry.open(number) for number, entry in enumerate(waiting, 1)])
    else:
        lines.append(_("Find and sink the hidden fleet before yours is sunk. Whom will you play?"))
    if offer:
        lines.append(small(translate(OFFER_STANDS)))
    lines.append(small(daily_state(await service.daily.state(actor.id), f"<t:{service.daily.next_at()}:R>")))
    has_lobby = (await service.store.servers.settings(actor.guild_id)).lobby
    find = [Button(_("Find an opponent"), custom_id("find", "hub"), ButtonStyle.success)] * has_lobby
    rows += [[*find, *[withdraw_button()] * bool(offer)], *_ways_to_play(call)]
    return Screen(lines, [row for row in rows if row], in_place=bool(back))


def _ways_to_play(call: Call) -> list[Row]:
    people = [
        Button(_("A friend"), custom_id("play-friend"), ButtonStyle.primary),
        Button(_("The computer"), custom_id("play-computer"), ButtonStyle.primary),
        Button(_("A party"), custom_id("party"), ButtonStyle.primary),
    ]
    alone = [Button(_("Daily board"), custom_id("daily")), Button(_("Puzzles"), custom_id("puzzle"))]
    if call.actor.guild_id:
        alone.append(Button(_("Tournaments"), custom_id("tournaments")))
    return [people, alone, [Button(_("My games"), custom_id("inbox", 1)), Button(_("How to play"), custom_id("help"))]]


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
    return Screen(lines, [*in_rows(levels, 3), [_back_button()]], in_place=True)


def _back_button() -> Button:
    return Button(_("Back"), custom_id("play", "back"))


FEATURE = Feature([play], {"play": press_play, "play-friend": press_friend, "play-computer": press_computer})
