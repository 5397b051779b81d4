"""The installation that is walked through: a bot and its site, and maybe a second service with a site of its own."""

import re
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager
from random import Random

import simcord

from bot.chat.client.client import BattleshipClient
from bot.service.bots.accounts import TOKEN_PREFIX
from bot.service.service import open_service
from bot.web.core.rates import Rates
from bot.web.core.site import Access
from tests.support.games import Clock, run_due
from tests.walk.actors import members_of_new_servers, new_browsers
from tests.web.support import http_session, served

SITE = "http://localhost/"  # As players see it. Requests go to each service's own port.


class Uncounted(Rates):
    """These limits count real seconds, of which a walk's weeks take only a few."""

    def count(self, request, rate):
        pass


class World:
    def __init__(self, seed, database_url, processes, http):
        self.rng, self.clock, self.http = Random(seed), Clock(), http
        self.database_url, self.processes = database_url, processes
        self.env, self.running = None, AsyncExitStack()
        self.members, self.browsers = [], new_browsers()
        self.step, self.story = 0, []
        self.used = Counter()  # Commands, buttons and routes.
        self.links = []  # Invitations and shared games, which anybody may have been sent.
        self.tokens = []  # Of bots.
        self.handled = []  # The bot's own account of each interaction.
        self.shown = []  # In this step: who read it, and what.
        self.profiles = []  # In this step: who looked, at which handle, and the games listed.

    @property
    def service(self):
        return self.services[0]

    def tell(self, who, what):
        self.story.append(f"{self.step:4} {who}: {what}")

    def pick(self, weights):
        """What has been used least is likelier, so that a walk reaches the rare screens."""
        names = list(weights)
        return self.rng.choices(names, [weights[name] / (1 + self.used[name]) ** 0.5 for name in names])[0]

    def pick_recent(self, things):
        return things[-1 - int(self.rng.expovariate(0.4)) % len(things)]

    def note_links(self, text):
        self.tokens += re.findall(rf"{TOKEN_PREFIX}\w+", text)
        found = re.findall(rf"{SITE}((?:invite|review|game)/[\w/-]+)", text)
        self.links += [link for link in dict.fromkeys(found) if link not in self.links]

    async def start(self, down_s=0):
        """Or start again, with nothing left in memory."""
        await self.running.aclose()
        self.clock.advance(down_s)
        self.services, self.addresses = [], []
        for _ in range(self.processes):
            opening = open_service(self.database_url, Random(self.rng.random()), self.clock)
            service = await self.running.enter_async_context(opening)
            serving = served(service, public_url=SITE, access=Access.OPEN, rates=Uncounted())
            self.services.append(service)
            self.addresses.append(await self.running.enter_async_context(serving))
        bot = BattleshipClient(self.service, shard_count=1)
        bot.observers.append(lambda name, outcome, _seconds: self.handled.append((name, outcome)))
        if self.env:
            await self.env.restart_bot(bot)
        else:
            self.env = simcord.Env(bot, settle_timeout=120)
            await self.env.start()
            self.members = members_of_new_servers(self.env)
        await self.service.installation.start_pruning()

    async def run_jobs(self):
        for service in reversed(self.services):  # The bot last, since only it can post what the other has planned.
            await run_due(service)

    def messages(self):
        return [message for channel in self.env.backend.messages.values() for message in channel.values()]

    def guild_of(self, message):
        return self.env.backend.get_channel(message.channel_id).guild_id


@asynccontextmanager
async def running_world(seed, database_url, processes):
    async with http_session() as http:
        world = World(seed, database_url, processes, http)
        async with world.running:
            await world.start()
            try:
                yield world
            finally:
                await world.env.shutdown()
