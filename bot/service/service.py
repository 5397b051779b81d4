"""All use cases, wired to one database, one clock and one random source."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import aclosing, asynccontextmanager, suppress
from random import Random, SystemRandom
from weakref import WeakValueDictionary

from bot.service.accounts.account import Account
from bot.service.accounts.guests import Guests
from bot.service.accounts.sign_in import SignIn
from bot.service.core.admission import Admission
from bot.service.core.log_errors import log_errors
from bot.service.core.store import Store
from bot.service.daily.days import Daily
from bot.service.daily.recaps import Recaps
from bot.service.duels.challenges import Duels
from bot.service.duels.invitations import Invitations
from bot.service.jobs.holds import Holds
from bot.service.jobs.installation import ERASE_JOB, PRUNE_JOB, Installation
from bot.service.jobs.match_clocks import MatchClocks
from bot.service.jobs.timekeeper import Timekeeper
from bot.service.live.notices import Notices
from bot.service.live.onlookers import Onlookers
from bot.service.live.private_boards import PrivateBoards
from bot.service.live.public_boards import PublicBoards
from bot.service.live.sharing import Sharing
from bot.service.live.watchers import Watchers
from bot.service.lobby.safety import Safety
from bot.service.lobby.searching import Lobby
from bot.service.lobby.shared_hunts import SharedHunts
from bot.service.party.jobs import PartyUpkeep
from bot.service.party.messages import PartyMessages
from bot.service.party.parties import Parties
from bot.service.play.computer import ComputerPlayer
from bot.service.play.fleets import Fleets
from bot.service.play.games import Games
from bot.service.servers.admin import Admin
from bot.service.servers.member_games import MemberGames
from bot.service.standings.leaderboards import Standings
from bot.service.standings.profiles import Profiles
from bot.service.standings.scorekeeping import start_keeping_score
from bot.service.tournaments.advancing import Referee
from bot.service.tournaments.deadlines import TournamentDeadlines
from bot.service.tournaments.entering import Entries
from bot.service.tournaments.organising import Tournaments
from bot.service.tournaments.pairing import Pairing
from bot.service.tournaments.relocating import Relocating
from bot.service.training.achievements import Achievements
from bot.service.training.coach import Coach
from bot.service.training.insights import Insights
from bot.service.training.puzzles import Puzzles
from bot.service.training.retries import Retries
from db.admin.migrate import upgrade
from db.core.engine import Database
from db.core.errors import StorageError
from db.core.records import WaysIn


class Service:
    def __init__(self, database: Database, rng: Random | None = None, clock: Callable[[], float] = time.time) -> None:
        self.admission = Admission()
        self.store = Store(database, clock, self.admission.is_crowded)
        self.scheduler = self.store.scheduler
        self.computer = ComputerPlayer(self.store, rng or SystemRandom())
        shared = self.store, self.computer, WeakValueDictionary[int, asyncio.Lock]()
        start_keeping_score(self.store)  # First, so that other subscribers find the totals up to date.
        self.games = Games(*shared)
        self.fleets = Fleets(*shared)
        self.duels = Duels(*shared)
        self.coach = Coach(*shared)
        self.daily = Daily(*shared)
        self.account = Account(*shared)
        self.admin = Admin(*shared)
        self.timekeeper, self.holds = Timekeeper(self.store), Holds(self.store)
        self.parties = Parties(*shared)
        MatchClocks(self.store, self.timekeeper, self.holds, self.parties.moves)
        self.lobby = Lobby(*shared)
        self.safety = Safety(*shared)
        self.shared_hunts = SharedHunts(*shared)
        self.invitations = Invitations(*shared)
        self.guests = Guests(*shared)
        self.onlookers = Onlookers(*shared)
        self.profiles = Profiles(*shared)
        self.standings = Standings(*shared)
        self.recaps = Recaps(*shared)
        self.member_games = MemberGames(*shared)
        self.sharing = Sharing(*shared)
        self.installation = Installation(*shared)
        self.puzzles = Puzzles(*shared)
        self.retries = Retries(*shared)
        self.insights = Insights(*shared)
        self.achievements = Achievements(*shared)
        self.pairing = Pairing(*shared)
        self.tournaments = Tournaments(*shared)
        self.entries = Entries(*shared)
        self.referee = Referee(*shared)
        self.relocating = Relocating(self.store)
        TournamentDeadlines(self.store, self.timekeeper)
        self.sign_in = SignIn(self.store)
        self.watchers = Watchers(self.store)
        self.boards, self.private_boards = PublicBoards(self.store, self.watchers), PrivateBoards(self.store)
        self.party_messages = PartyMessages(self.store, self.boards)
        self.party_upkeep = PartyUpkeep(self.store, self.watchers)
        self.notices = Notices(self.store, self.boards, self.watchers)
        self.scheduler.handle(PRUNE_JOB, self.installation.prune_and_plan)
        self.scheduler.handle(ERASE_JOB, self.installation.erase_some_games)

    async def run_jobs(self, ways_in: Callable[[], WaysIn], *, alone: bool = True) -> None:
        """Until cancelled. Unless it is `alone`, other processes share the jobs."""
        with log_errors("Pruning"):
            await self.installation.start_pruning()
        async with asyncio.TaskGroup() as tasks:
            if not alone:
                tasks.create_task(self.store.bus.listen())
            await self.scheduler.run(ways_in, alone=alone)

    async def aclose(self) -> None:
        with suppress(StorageError):  # Without it, the next start gives back a little more time than was lost.
            await self.timekeeper.sign_off()
        await self.computer.aclose()
        await self.store.database.aclose()


@asynccontextmanager
async def open_service(
    url: str, rng: Random | None = None, clock: Callable[[], float] = time.time
) -> AsyncIterator[Service]:
    """Migrates the database first."""
    async with aclosing(Service(Database(url), rng, clock)) as service:
        await upgrade(service.store.database)
        yield service
