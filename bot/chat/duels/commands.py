"""/duel and its buttons."""

from dataclasses import replace
from typing import Literal

import discord
from discord import app_commands

from bot.chat.core.autocomplete import suggests
from bot.chat.core.context import Call, Feature, name_of
from bot.chat.core.links import link_to, press_invite
from bot.chat.core.responding import answers
from bot.chat.core.screen import Screen
from bot.chat.play.options import RULE_DESCRIPTIONS, ShipCount, Side, Text, TurnsOption, suggest_fleets
from bot.chat.play.present import is_shown_in_public, present, present_inbox, present_privately
from bot.chat.servers.setup_screens import role_ping
from bot.game.board.rules import STANDARD, Rules, make_rules
from bot.game.errors import IncorrectInput, Refusal
from bot.game.match.states import Pace, Person, Status
from bot.game.parsing.clock_text import LONGEST_TURN_S, USUAL_TIMES_S, read_duration, time_for
from bot.i18n.formats import duration
from bot.i18n.messages import Message, translate
from bot.service.core.actor import Actor
from bot.service.core.views import NO_CHANNEL, HostedView
from bot.service.service import Service

BOARD_IS_ELSEWHERE = Message("The board comes here once you have moved the duel here with `/games`.")


@suggests
async def suggest_clocks(_: Service, __: Actor, typed: str) -> list[tuple[str, str]]:
    is_for_a_hunt = (read_duration(typed) or 0) > LONGEST_TURN_S
    pace = Pace.OWN if is_for_a_hunt else Pace.LIVE
    clocks_s = [time_for(pace, typed)] if typed.strip() else USUAL_TIMES_S[pace]
    return [(label, label) for label in map(duration, clocks_s)]


@app_commands.command(description="Challenge a friend, or anyone in this channel")
@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=True)
@app_commands.describe(
    **RULE_DESCRIPTIONS,
    opponent="Whom to challenge (default: anybody may accept)",
    clock="Time per turn, 2 minutes to 3 days (default 10 minutes). At your own pace, for all (default 2 days)",
    pace="live (default): take turns. own: each fires all their shots when they like",
)
@app_commands.autocomplete(fleet=suggest_fleets, clock=suggest_clocks)
@answers
async def duel(
    call: Call,
    opponent: discord.User | None = None,
    rows: Side = 10,
    cols: Side = 10,
    ships: ShipCount | None = None,
    fleet: Text | None = None,
    origin: Literal[1, 0] = 1,
    turns: TurnsOption = "alternate",
    spacing: bool | None = None,
    clock: Text | None = None,
    pace: Literal["live", "own"] = "live",
) -> Screen:
    if opponent and opponent.bot:
        raise IncorrectInput(Message("bots cannot duel. To play against me, use `/start`."))
    rules = make_rules(rows, cols, ships=ships, fleet=fleet, origin=origin, turns=turns, spacing=spacing)
    invited = Person(opponent.id, name_of(opponent)) if opponent else None
    return await _challenge(call, rules, time_for(Pace(pace), clock), invited, Pace(pace))


async def press_challenge(call: Call, pace: str) -> Screen:
    return await _challenge(call, STANDARD, time_for(Pace(pace)), None, Pace(pace))


async def press_challenge_by_link(call: Call) -> Screen:
    """No channel sees it. A friend may open the link at any hour, so it is at their own pace."""
    link_to(call.service, "")
    unseen = call.actor._replace(channel_id=NO_CHANNEL)
    challenge = await call.service.duels.challenge(unseen, STANDARD, time_for(Pace.OWN), pace=Pace.OWN)
    return await press_invite(replace(call, actor=unseen._replace(interaction_id=None)), str(challenge.view.id))


async def _challenge(call: Call, rules: Rules, time_s: int, invited: Person | None, pace: Pace) -> Screen:
    if call.interaction.context.dm_channel:
        raise Refusal(Message("Nobody else can join us here. Use `/duel` in a server or a group chat."))
    call.delivery.will_be_public = True
    challenge = await call.service.duels.challenge(call.actor, rules, time_s, invited, pace)
    return await present(call, challenge, notify=True, anew=True, aside=await ping_for(call, challenge.view))


async def press_accept(call: Call, game_id: str) -> Screen:
    return await present(call, await call.service.duels.accept(call.actor, int(game_id)))


async def press_decline(call: Call, game_id: str) -> Screen:
    return await present(call, await call.service.duels.decline(call.actor, int(game_id)))


async def press_ready(call: Call, game_id: str) -> Screen:
    return await present(call, await call.service.duels.ready(call.actor, int(game_id)))


async def press_fleet(call: Call, game_id: str) -> Screen:
    return await present_privately(call, await call.service.games.show(call.actor, int(game_id)))


async def press_post(call: Call, game_id: str) -> Screen:
    snapshot = await call.service.games.show(call.actor, int(game_id))
    if await is_shown_in_public(call, snapshot.view):
        return await present(call, snapshot)
    return await present(call, snapshot, remark=translate(BOARD_IS_ELSEWHERE))


async def press_rematch(call: Call, game_id: str) -> Screen:
    if call.interaction.context.dm_channel:  # The rival would never see it here, so it goes where they last played.
        await call.service.duels.rematch(call.actor._replace(channel_id=NO_CHANNEL), int(game_id))
        return await present_inbox(call)
    again = await call.service.duels.rematch(call.actor, int(game_id))
    if again.view.from_lobby and again.view.status is Status.CHALLENGE:  # No channel shows it.
        return await present_inbox(call)
    return await present(call, again, notify=True, anew=True)


async def press_own_pace(call: Call, game_id: str) -> Screen:
    return await present(call, await call.service.duels.play_at_own_pace(call.actor, int(game_id)), anew=True)


FEATURE = Feature(
    [duel],
    {
        "challenge": press_challenge,
        "challenge-by-link": press_challenge_by_link,
        "accept": press_accept,
        "decline": press_decline,
        "ready": press_ready,
        "fleet": press_fleet,
        "post": press_post,
        "rematch": press_rematch,
        "own-pace": press_own_pace,
    },
)


async def ping_for(call: Call, challenge: HostedView) -> Screen | None:
    """A message to follow the challenge, if one is due."""
    if not challenge.seats[1].is_open:
        return None
    if (role_id := await call.service.store.servers.role_to_ping(challenge.guild_id)) is None:
        return None
    with call.in_public():
        return role_ping(role_id, call.actor.name)
