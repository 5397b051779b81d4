"""A thin layer over simcord, so that tests read as what people do and see."""

import re

import discord

from bot.chat.client.client import BattleshipClient
from bot.service.core.actor import Actor
from tests.loopback.limits import check_message, walk
from tests.loopback.server import visible_text
from tests.support import games as support


class Server:
    def __init__(self, env, service):
        self.env, self.service = env, service
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("games")

    def join(self, name, admin=False, bot=False):
        roles = [self.guild.create_role(name, permissions=discord.Permissions(manage_guild=True))] if admin else []
        user = self.env.create_user(f"user{len(self.guild.member_ids())}", global_name=name, bot=bot)
        return Person(self, self.guild.add_member(user, roles=roles), self.channel, name)

    def another(self):
        return Server(self.env, self.service)

    async def restart(self):
        await self.env.restart_bot(BattleshipClient(self.service, shard_count=1))


class Seen:
    """A message, always in its present state."""

    def __init__(self, message, result=None):
        self.message, self.result = message, result
        assert list(check_message(self.payload)) == []
        assert all(line == "```" for line in self.text.splitlines() if "```" in line)

    @property
    def payload(self):
        embeds = [embed.to_dict() for embed in self.message.embeds]
        return {"content": self.message.content, "embeds": embeds, "components": self.message.components}

    @property
    def text(self):
        """Without the signs and type that make outcomes stand out."""
        text = re.sub(r"(?m)(?:💥|💀|🏆|🏳️) \*\*(.*)\*\*$", r"\1", visible_text(self.payload))
        return re.sub(r"(?m)^-# (?=.* (?:fired|sank) )", "", text)

    @property
    def private(self):
        return self.message.ephemeral

    @property
    def grids(self):
        return support.grids(self.text)

    @property
    def buttons(self):
        """The labels that can be pressed."""
        parts = walk(self.message.components)
        return [part["label"] for part in parts if "label" in part and not part.get("disabled")]

    @property
    def aside(self):
        return Seen(self.result.followups[-1])


class Person:
    def __init__(self, server, member, channel, name):
        self.server, self.member, self.channel, self.name = server, member, channel, name
        self.actor = Actor(member.id, name, channel.id, server.guild.id)

    def elsewhere(self):
        return Person(self.server, self.member, self.server.guild.create_text_channel("other"), self.name)

    async def slash(self, command, **options):
        options = {name: value.member if isinstance(value, Person) else value for name, value in options.items()}
        return _answer(await self.member.slash(self.channel, command, **options))

    async def fire(self, target):
        return await self.slash("fire", target=target)

    async def resign(self):
        """From a game that asks first."""
        return await self.press(await self.slash("exit"), "Yes, resign")

    async def press(self, seen, label):
        return _answer(await self.member.click(seen.message, label=label))

    async def tap(self, seen, cell):
        """Taps a cell such as "C7", by way of its row if it has no key of its own."""
        if cell not in seen.buttons:
            await self.press(seen, cell[0])
        return await self.press(seen, cell)

    async def choose(self, seen, value):
        return _answer(await self.member.select(seen.message, [value]))

    async def suggestions(self, command, option, typed):
        return [choice["value"] for choice in await self.member.autocomplete(self.channel, command, option, typed)]

    async def ships(self):
        """The cells that this person has yet to hit."""
        return await support.ship_cells(self.server.service, self.actor)

    async def water(self):
        return await support.water_cells(self.server.service, self.actor)

    async def sink_everything(self):
        for cell in await self.ships():
            seen = await self.fire(cell)
        return seen

    async def win_quickly(self, **options):
        await self.slash("start", rows=2, cols=2, fleet="1", opponent="solo", **options)
        return await self.sink_everything()


def _answer(result):
    assert result.acknowledged
    return Seen(result.response or result.followups[0], result)
