"""What a member does in Discord. Commands and their options come from the bot, and buttons from its messages."""

import json
import re
from typing import NamedTuple

from discord import AppCommandOptionType, app_commands
from simcord import ResponseMessage

from bot.chat.client.features import FEATURES
from bot.i18n.languages import languages
from tests.loopback.limits import walk
from tests.support.chat import Seen
from tests.walk.answers import check_reason

# Every button that the bot registers must be in one of these.
TEMPTING = """
accept block bots find invite link play-bot own-pace party-again party-block party-join party-report party-start
play-against race react reactions ready rematch report share tournament-join wait-live
"""
USUAL = """
achievements again bot-again cell challenge challenge-by-link clear concede controls daily decline exit fire fleet
hint history history-sort inbox lobby-ratings member-games member-ranks member-review move nudge open-ranks party
party-board party-cell party-computer party-leave party-remove party-row past-game place place-cell place-last
place-row place-shuffle place-typed play play-computer play-friend post post-ranks prefer puzzle puzzle-cell
puzzle-row quit ranks resign restart resume retry retry-cell retry-row review rotate row season shuffle standard-ranks
start stop-waiting take-hint thing today tournament tournament-cancel tournament-leave tournament-quit
tournament-resume tournament-weekly tournaments web withdraw
"""
RARE = """
cancel export forget hash help party-replay puzzle-give-up replay style unlink
"""
BUTTONS = {name: weight for names, weight in ((TEMPTING, 6), (USUAL, 1), (RARE, 0.2)) for name in names.split()}
COMMANDS = {
    leaf.qualified_name: leaf
    for feature in FEATURES
    for command in feature.commands
    for leaf in (command.commands if isinstance(command, app_commands.Group) else [command])
}
FAVOURITES = {"duel": 8, "play": 8, "games": 5, "party": 3, "tournament create": 4, "tournament start": 4}
SMALL_BOARD = {"rows": 3, "cols": 3, "fleet": "2"}  # So that games get finished.
TYPED = {"target": ("A1", "B2", "C3", "Z99"), "answer": ("A1", "E5"), "layout": ("A1h",), "name": ("Cup", "Shield")}
SELECT_OF_USERS = 5


class Control(NamedTuple):
    message: object
    components: list  # The message's, when this was seen.
    part: dict

    @property
    def action(self):
        return self.part["custom_id"].partition(":")[0]


async def type_a_command(world, member):
    offered = member.user.available_commands(member.channel)
    name = world.pick({f"/{name}": FAVOURITES.get(name, 1) for name in sorted(offered)}).removeprefix("/")
    parameters = COMMANDS[name].parameters
    options = dict(SMALL_BOARD) if any(parameter.name == "rows" for parameter in parameters) else {}
    for parameter in parameters:
        is_wanted = parameter.required or (parameter.name not in options and world.rng.random() < 0.15)
        if is_wanted and (values := await _values_for(world, member, name, parameter)):
            options[parameter.display_name] = world.rng.choice(values)
        assert parameter.display_name in options or not parameter.required, f"Add {parameter.name} to TYPED"
    await _press_on(world, member, await slash(world, member, name, **options))


async def press_in_the_channel(world, member):
    messages = [message for message in _visible(world, member) if not message.is_ephemeral and _controls([message])]
    if messages:
        control = _choose(world, _controls([world.pick_recent(messages)]))
        await _press_on(world, member, await _press(world, member, control))


async def press_something_stale(world, member):
    """As from a client that has missed the message's edits."""
    visible = {message.id for message in _visible(world, member)}
    if controls := [control for control in member.controls if control.message.id in visible]:
        message, components, _ = control = _choose(world, controls)
        present, message.components = message.components, components
        await _press(world, member, control, "stale ")
        if message.components is components:
            message.components = present


async def move(world, member, game_id, target):
    """Gets ready, or fires. Returns whether that was accepted."""
    controls = _controls(await slash(world, member, "fire", target=target, game=str(game_id)))
    if was_refused(world):
        controls = _controls(await slash(world, member, "board", game=str(game_id)))
    elif not any(control.action == "ready" for control in controls):
        return True
    ready = [control for control in controls if control.action == "ready"]
    if ready:
        await _press(world, member, ready[0])
    return bool(ready) and not was_refused(world)


async def slash(world, member, name, /, **options):
    """Returns the messages that answer it."""
    world.tell(member.name, f"/{name} " + " ".join(f"{key}:{getattr(v, 'name', v)}" for key, v in options.items()))
    world.used[f"/{name}"] += 1
    return _answers(world, member, await member.user.slash(member.channel, name, **options))


async def link_to_the_site(world, member):
    message, *_question_about_dms = await slash(world, member, "web")
    return re.search(r"#/enter/[\w-]+", text_of(message))[0]


def text_of(message):
    return json.dumps([message.content, message.embeds, message.components], ensure_ascii=False)


def was_refused(world):
    return world.handled[-1][1] == "refused"


async def _values_for(world, member, command, parameter):
    if parameter.name == "language":  # Refusals are checked in English.
        return []
    if parameter.choices:
        return [choice.value for choice in parameter.choices]
    if parameter.required and parameter.name in TYPED:
        return TYPED[parameter.name]
    if parameter.autocomplete:
        choices = await member.user.autocomplete(member.channel, command, parameter.display_name, "")
        return [choice["value"] for choice in choices]
    by_type = {
        AppCommandOptionType.boolean: [True, False],
        AppCommandOptionType.integer: [int(parameter.min_value or 1)],
        AppCommandOptionType.user: _neighbours(world, member),
        AppCommandOptionType.channel: [member.channel],
    }
    return by_type.get(parameter.type) or TYPED.get(parameter.name)


async def _press_on(world, member, messages):
    """Each of these buttons has only just been offered."""
    while (controls := _controls(messages)) and world.rng.random() < 0.7:
        control = _choose(world, controls)
        is_their_own = control.message.is_ephemeral  # A public button is for others too.
        messages = await _press(world, member, control)
        if is_their_own and was_refused(world):
            check_reason(Seen(ResponseMessage(world.env, messages[-1])).text)


async def _press(world, member, control, manner=""):
    part, message = control.part, ResponseMessage(world.env, control.message)
    world.tell(member.name, f"presses {manner}{part['custom_id']} ({part.get('label', 'a menu')})")
    world.used[control.action] += 1
    if part["type"] == SELECT_OF_USERS:
        values = _neighbours(world, member)
    elif "options" in part:
        values = [option["value"] for option in part["options"] if option["value"] not in languages()[1:]]
    else:
        return _answers(world, member, await member.user.click(message, custom_id=part["custom_id"]))
    result = await member.user.select(message, [world.rng.choice(values)], custom_id=part["custom_id"])
    return _answers(world, member, result)


def _answers(world, member, result):
    assert result.acknowledged, "The bot did not answer"
    name, outcome = world.handled[-1]
    assert name != "unknown", "The bot does not know its own button"
    assert outcome not in ("busy", "failed", "undelivered"), f"{name} was {outcome}"
    answers = [answer for answer in (result.response, *result.followups) if answer]
    for answer in answers:
        seen = Seen(answer)  # Which checks Discord's limits.
        world.tell("  bot", seen.text[:120].replace("\n", " / "))
    messages = [world.env.backend.get_message(answer.channel_id, answer.id) for answer in answers]
    world.shown += [(member.player_id, text_of(message)) for message in messages if message.is_ephemeral]
    world.note_links(" ".join(map(text_of, messages)))
    member.controls += _controls(messages)
    return messages


def _choose(world, controls):
    """First the kind of button, or a keypad's many keys would crowd out the rest."""
    action = world.pick({control.action: BUTTONS.get(control.action, 1) for control in controls})
    return world.rng.choice([control for control in controls if control.action == action])


def _controls(messages):
    return [
        Control(message, message.components, part)
        for message in messages
        for part in walk(message.components)
        if "custom_id" in part and not part.get("disabled")
    ]


def _visible(world, member):
    in_the_channel = world.env.backend.messages.get(member.channel.id, {}).values()
    return [message for message in in_the_channel if message.visible_to(member.player_id)]


def _neighbours(world, member):
    return [other.user for other in world.members if other.guild is member.guild]
