"""All use cases, wired to one database, one clock and one random source."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import aclosing, asynccontextmanager, suppress
from functools import partial
from random import Random, SystemRandom
from weakref import WeakValueDictionary

from bot.service.accounts.account import Account
from bot.service.accounts.export import Export
from bot.service.accounts.guests import EXPIRE_GUESTS_JOB, Guests
from bot.service.accounts.sign_in import SignIn
from bot.service.accounts.usage_marks import EXPIRE_MARKS_JOB, expire_usage_marks, leave_usage_marks
from bot.service.bots.accounts import BotAccounts
from bot.service.bots.boards import BotBoards
from bot.service.bots.duels import BotDuels
from bot.service.bots.ladder import Ladder
from bot.service.core.admission import Admission
from bot.service.core.bus import JOBS
from bot.service.core.events import on_change_of
from bot.service.core.hosted import HostedMatch, HostedParty
from bot.service.core.log_errors import log_errors
from bot.service.core.store import Store
from bot.service.daily.days import Daily
from bot.service.daily.recaps import Recaps
from bot.service.duels.challenges import Duels
from bot.service.duels.invitations import Invitations
from bot.service.jobs.backups import BACKUP_JOB, keep_backups, plan_backups
from bot.service.jobs.holds import Holds
from bot.service.jobs.installation import ERASE_JOB, PRUNE_JOB, Installation
from bot.service.jobs.match_clocks import MatchClocks
from bot.service.jobs.timekeeper import Timekeeper
from bot.service.live.notices import Notices, plan_notices
from bot.service.live.onlookers import Onlookers
from bot.service.live.private_boards import PrivateBoards, redraw_private_boards
from bot.service.live.public_boards import PublicBoards
from bot.service.live.reactions import Reactions
from bot.service.live.sharing import Sharing
from bot.service.live.watchers import Watchers
from bot.service.lobby.admission import note_abandoning
from bot.service.lobby.pairing import LivePairing
from bot.service.lobby.recorded_duels import RecordedDuels, keep_recordings
from bot.service.lobby.safety import Safety
from bot.service.lobby.searching import OFFER_JOB, RECORDING_INSTEAD_JOB, Lobby, plan_recording_instead
from bot.service.lobby.shared_hunts import SharedHunts, plan_tally
from bot.service.party.jobs import DELETE_PARTY_JOB, PartyUpkeep, plan_party_jobs
from bot.service.party.messages import PartyMessages
from bot.service.party.moves import PartyMoves
from bot.service.party.parties import Parties
from bot.service.play.choosing import interrupt_on_news
from bot.service.play.computer import ComputerPlayer
from bot.service.play.fleets import Fleets
from bot.service.play.games import Games
from bot.service.play.results import Results
from bot.service.servers.admin import Admin
from bot.service.servers.member_games import MemberGames
from bot.service.servers.seasons import SEASON_JOB, turn_season
from bot.service.standings.leaderboards import Standings
from bot.service.standings.profiles import Profiles
from bot.service.standings.scorekeeping import keep_score
from bot.service.tournaments.advancing import Referee, advance_when_a_duel_ends
from bot.service.tournaments.deadlines import TournamentDeadlines
from bot.service.tournaments.entering import Entries, follow_entrants
from bot.service.tournaments.organising import Tournaments
from bot.service.tournaments.pairing import Pairing
from bot.service.tournaments.relocating import Relocating
from bot.service.training.achievements import Achievements, award_wins
from bot.service.training.coach import Coach
from bot.service.training.insights import Insights
from bot.service.training.puzzles import Puzzles
from bot.service.training.retries import Retries
from bot.service.training.reviews import Reviews
from bot.service.training.stock import RESTOCK_JOB, Stock
from db.admin.migrate import upgrade
from db.core.engine import Database
from db.core.errors import StorageError
from db.core.records import WaysIn
from db.jobs.clocks import CLOCK_JOB


class Service:
    def __init__(self, database: Database, rng: Random | None = None, clock: Callable[[], float] = time.time) -> None:
        self.admission = Admission()
        self.store = Store(database, clock, self.admission.is_crowded)
        self.scheduler = self.store.scheduler
        self.computer = ComputerPlayer(self.store, rng or SystemRandom())
        shared = self.store, self.computer, WeakValueDictionary[int, asyncio.Lock]()
        party_moves = PartyMoves(self.store, self.computer.rng)
        recorded_duels = RecordedDuels(self.store, self.computer)
        reviews = Reviews(self.store, self.computer)
        self.games = Games(*shared)
        self.fleets = Fleets(*shared)
        self.duels = Duels(*shared)
        self.coach = Coach(*shared, reviews=reviews)
        self.daily = Daily(*shared)
        self.account = Account(*shared, party_moves=party_moves)
        self.admin = Admin(*shared, party_moves=party_moves)
        self.timekeeper, self.holds = Timekeeper(self.store), Holds(self.store)
        self.parties = Parties(*shared, moves=party_moves)
        self.clocks = MatchClocks(self.store, self.timekeeper, self.holds, party_moves)
        self.lobby = Lobby(*shared, recorded_duels=recorded_duels, live_pairing=LivePairing(self.store, self.computer))
        self.safety = Safety(*shared, party_moves=party_moves)
        self.shared_hunts = SharedHunts(*shared, recorded_duels=recorded_duels)
        self.bots, self.ladder = BotAccounts(self.store), Ladder(self.store)
        self.bot_boards = BotBoards(*shared, admission=self.admission)
        self.bot_duels = BotDuels(*shared, recorded_duels=recorded_duels)
        self.export = Export(self.store)
        self.invitations = Invitations(*shared, duels=self.duels, parties=self.parties)
        self.guests = Guests(*shared, account=self.account)
        self.onlookers = Onlookers(*shared)
        self.reactions = Reactions(*shared, onlookers=self.onlookers)
        self.profiles = Profiles(*shared)
        self.standings = Standings(*shared)
        self.recaps = Recaps(*shared)
        self.member_games = MemberGames(*shared, reviews=reviews)
        self.sharing = Sharing(*shared)
        self.installation = Installation(*shared)
        self.puzzles = Puzzles(*shared, stock=Stock(self.store, self.computer))
        self.retries = Retries(*shared, coach=self.coach)
        self.insights = Insights(*shared, reviews=reviews)
        self.achievements = Achievements(*shared)
        self.pairing = Pairing(*shared)
        self.tournaments = Tournaments(*shared)
        self.entries = Entries(*shared, pairing=self.pairing)
        self.referee = Referee(*shared, pairing=self.pairing)
        self.relocating = Relocating(self.store)
        self.tournament_deadlines = TournamentDeadlines(self.store, self.timekeeper)
        self.results = Results(self.daily, self.standings, self.profiles, self.achievements, self.onlookers)
        self.sign_in = SignIn(self.store)
        self.watchers = Watchers(self.store)
        self.boards = PublicBoards(self.store, self.watchers)
        self.private_boards = PrivateBoards(self.store, self.onlookers)
        self.party_messages = PartyMessages(self.store, self.boards)
        self.party_upkeep = PartyUpkeep(self.store, self.watchers)
        self.notices = Notices(self.store, self.boards, self.watchers)
        self._subscribe_to_events()
        self._handle_jobs()
        self._protect_deadlines()

    def _subscribe_to_events(self) -> None:
        """An event's writes run in this order."""
        self.store.events.subscribe(
            keep_score,  # First, so that the others find the totals up to date.
            leave_usage_marks,
            interrupt_on_news,
            self.clocks.set_alarms,
            keep_recordings,
            plan_recording_instead,
            note_abandoning,
            plan_tally,
            award_wins,
            follow_entrants,
            advance_when_a_duel_ends,
            self.tournament_deadlines.watch_once_played,
            on_change_of(HostedMatch, self.boards.redraw_when_changed),
            redraw_private_boards,
            on_change_of(HostedParty, plan_party_jobs),
            plan_notices,
        )

    def _handle_jobs(self) -> None:
        """Those that speak in Discord are listed by their `Feature` instead."""
        handle = self.scheduler.handle
        handle(CLOCK_JOB, self.clocks.run_alarm, needs_way_in=True)
        handle(OFFER_JOB, self.lobby.attend_to_offer)
        handle(RECORDING_INSTEAD_JOB, self.lobby.give_recording_instead)
        handle(DELETE_PARTY_JOB, self.party_upkeep.delete)
        handle(SEASON_JOB, partial(turn_season, self.store))
        handle(RESTOCK_JOB, self.puzzles.stock.restock)
        handle(EXPIRE_GUESTS_JOB, self.guests.expire)
        handle(EXPIRE_MARKS_JOB, partial(expire_usage_marks, self.store))
        handle(PRUNE_JOB, self.installation.prune_and_plan)
        handle(ERASE_JOB, self.installation.erase_some_games)
        handle(BACKUP_JOB, partial(keep_backups, self.store))
        self.store.bus.subscribe(JOBS, self.scheduler.expect)

    def _protect_deadlines(self) -> None:
        self.timekeeper.protect(self.clocks, self.tournament_deadlines)
        self.scheduler.on_tick.append(self.timekeeper.note_ways_up)
        self.scheduler.on_failure_to_store.append(self.timekeeper.note_failure)

    async def run_jobs(self, ways_in: Callable[[], WaysIn], *, alone: bool = True) -> None:
        """Until cancelled. Unless it is `alone`, other processes share the jobs."""
        with log_errors("Pruning"):
            await self.installation.start_pruning()
        with log_errors("Planning the backups"):
            await plan_backups(self.store)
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
