"""/help: one short page, and buttons to the rest."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import discord
from discord import ButtonStyle, app_commands

from bot.chat.board.grids import bold, small
from bot.chat.board.screens import FIRE_COMMAND
from bot.chat.core.context import Call, Feature
from bot.chat.core.names import plain_name
from bot.chat.core.responding import answers
from bot.chat.core.screen import Attachment, Button, Screen, custom_id, in_rows
from bot.chat.core.set_up import play_now_button
from bot.chat.play.onwards import find_button, hub_button
from bot.game.board.aiming import example_volley
from bot.game.match.view import MatchView
from bot.i18n.messages import Message, _, translate
from bot.render.core.grid import MARKS_MEAN
from bot.render.privacy import privacy_policy
from bot.service.play.choosing import FIRING
from db.core.errors import StorageError

INTRODUCTION = Message("Find and sink the hidden fleet before yours is sunk. `/play` has every way to play.")
TOPICS_PER_ROW = 2
EXAMPLES = (
    "/start rows:10 cols:10 ships:3",
    "/start rows:5 cols:7 fleet:four opponent:solo",
    "/start opponent:expert turns:salvo",
)


class Topic(NamedTuple):
    title: Message
    lines: Callable[[], list[str]]


def _games() -> list[str]:
    return [
        _("`/duel` challenges a friend, or anyone in the channel."),
        _("`/party` is a game for 3 to 12 in one sea."),
        _("`/daily` is one board for everybody, with one try."),
        _("`/games` lists your games and challenges, your turn first."),
        _("`/board` shows your game again, and `/exit` resigns."),
        _("`/start` takes any board, fleet and rules. Try:"),
        *(f"`{example}`" for example in EXAMPLES),
    ]


def _getting_better() -> list[str]:
    return [
        _("`/place` arranges your fleet before the first shot."),
        _("`/hint` finds the best shot. That game then sets no records."),
        _("`/review` grades a finished game, and `/replay` animates it."),
        _("`/puzzle` asks for the best shot in one position."),
        _("`/insights` shows your habits and your progress."),
    ]


def _settings() -> list[str]:
    return [
        _("`/settings style` shows boards as text, emoji or pictures."),
        _("Pictures carry a full description for screen readers."),
        _("`/settings notices` chooses how you hear that it is your turn."),
        _("`/settings language` chooses your language."),
        _("`/web` opens your game in a browser, if the host offers that."),
        _("`/forget-me` deletes your data."),
    ]


def _servers() -> list[str]:
    return [
        _("`/stats` and `/leaderboard` keep score."),
        _("`/tournament` runs a knockout or a race."),
        _("`/admin setup` sets the channel, the daily recap and the server's defaults."),
    ]


def _privacy() -> list[str]:
    return [
        _("I store your id, your name and your games. The attached policy has the details."),
        _("`/forget-me` deletes your data."),
    ]


TOPICS = {
    "games": Topic(Message("More games"), _games),
    "better": Topic(Message("Get better"), _getting_better),
    "settings": Topic(Message("Settings"), _settings),
    "servers": Topic(Message("For servers"), _servers),
    "privacy": Topic(Message("Privacy and problems"), _privacy),
}


def help_screen(current: MatchView | None) -> Screen:
    """Its example is a legal shot in the reader's `current` game."""
    example = example_volley(current.target.chart, current.volley_size) if current else "A1"
    lines = [
        bold(_("How to play")),
        translate(INTRODUCTION),
        _("Tap a row, then a cell, to fire."),
        _("Or type `{command}`", command=FIRE_COMMAND + example),
        _("A mistyped or repeated shot costs no turn."),
        small(translate(MARKS_MEAN)),
        small(_("Pictures carry a full description for screen readers.")),
    ]
    return Screen(
        lines,
        [[play_now_button(), find_button(), hub_button()], *in_rows(_topic_buttons(), TOPICS_PER_ROW)],
        in_place=True,
    )


def topic_screen(name: str) -> Screen:
    topic = TOPICS[name]
    rows = [*in_rows(_topic_buttons(name), TOPICS_PER_ROW), [Button(_("Back"), custom_id("help"))]]
    return Screen([bold(translate(topic.title)), *topic.lines()], rows, in_place=True)


def privacy_screen(application: discord.AppInfo | None) -> Screen:
    screen = replace(topic_screen("privacy"), attachment=Attachment("privacy.md", privacy_policy().encode()))
    if application is None:
        return screen
    host = (application.team and application.team.owner) or application.owner
    contact = f"<@{host.id}> ({plain_name(host.name)})"
    screen.blocks.append(_("To report a problem, write to this bot's host, {host}.", host=contact))
    if application.privacy_policy_url:
        screen.rows.insert(0, [Button(_("Privacy policy"), application.privacy_policy_url, ButtonStyle.link)])
    return screen


def _topic_buttons(shown: str = "") -> list[Button]:
    return [
        Button(translate(topic.title), custom_id("help", name), disabled=name == shown)
        for name, topic in TOPICS.items()
    ]


@app_commands.command(name="help", description="How to play")
@answers
async def show_help(call: Call) -> Screen:
    return await press_help(call)


async def press_help(call: Call, topic: str = "") -> Screen:
    if topic == "privacy":
        return privacy_screen(call.interaction.client.application)
    if topic in TOPICS:
        return topic_screen(topic)
    with suppress(StorageError):
        return help_screen(await call.service.games.likeliest_here(call.actor, FIRING))
    return help_screen(None)


FEATURE = Feature([show_help], {"help": press_help})
