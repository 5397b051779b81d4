"""All use cases, wired to one database, one clock and one random source."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import aclosing, asynccontextmanager
from random import Random, SystemRandom
from weakref import WeakValueDictionary

from bot.service.account import Account
from bot.service.admin import Admin
from bot.service.coach import Coach
from bot.service.computer import Computer
from bot.service.daily import Daily
from bot.service.duels import Duels
from bot.service.fleets import Fleets
from bot.service.games import Games
from bot.service.installation import Installation
from bot.service.standings import Standings
from bot.service.store import Store
from bot.service.timekeeper import Timekeeper
from db.engine import Database
from db.migrate import upgrade


class Service:
    def __init__(self, database: Database, rng: Random | None = None, clock: Callable[[], float] = time.time) -> None:
        self.store = Store(database, clock)
        self.computer = Computer(self.store, rng or SystemRandom())
        shared = self.store, self.computer, WeakValueDictionary[int, asyncio.Lock]()
        self.games = Games(*shared)
        self.fleets = Fleets(*shared)
        self.duels = Duels(*shared)
        self.coach = Coach(*shared)
        self.daily = Daily(*shared)
        self.account = Account(*shared)
        self.admin = Admin(*shared)
        self.timekeeper = Timekeeper(self.store)
        self.standings = Standings(*shared)
        self.installation = Installation(*shared)

    async def aclose(self) -> None:
        self.computer.close()
        await self.store.database.aclose()


@asynccontextmanager
async def open_service(
    url: str, rng: Random | None = None, clock: Callable[[], float] = time.time
) -> AsyncIterator[Service]:
    """Migrates the database first."""
    async with aclosing(Service(Database(url), rng, clock)) as service:
        await upgrade(service.store.database)
        yield service
