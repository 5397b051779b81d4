"""The ladder, and each bot's page. Strangers know a bot by its alias, unless its owner shows their own name."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from bot.game.board.rules import Opponent
from bot.game.bots.ladder import BOARDS_FOR_A_PLACE, Figure
from bot.game.errors import NotNow, known
from bot.game.match.states import Person
from bot.game.parsing.names import told_apart
from bot.service.bots.accounts import NO_SUCH_BOT
from bot.service.bots.yardsticks import yardstick_results
from bot.service.core.mapping import person_from
from bot.service.core.store import Store
from db.bots import ladder as stored
from db.bots.accounts import bot_with_handle
from db.bots.records import BoardResult, RunRow, StoredBot


class Run(NamedTuple):
    """One version of a bot."""

    version: int
    started_at: int
    figure: Figure


class Rung(NamedTuple):
    place: int  # From 1. Equal means share one.
    who: Person | Opponent  # A bot, or a level that stands here as a yardstick.
    figure: Figure
    version: int | None = None
    is_own: bool = False  # The viewer is this bot, or its owner.


class BotProfile(NamedTuple):
    bot: Person
    is_own: bool
    place: int | None
    runs: list[Run]  # Every version, newest first.
    shown: Run  # The one on the ladder, or else the first. The rest describes its boards that are still stored.
    spread: dict[int, int]  # How many boards took each number of guesses.
    best: BoardResult | None  # Of those that it played to the end.
    worst: BoardResult | None
    can_be_played: bool


class Ladder:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def rungs(self, viewer_id: int | None) -> list[Rung]:
        """The best first."""
        placed = await stored.placed_runs(self._store.database, BOARDS_FOR_A_PLACE)
        bots = [known_as(bot, viewer_id) for bot, _ in placed]
        names = told_apart(bot.name for bot in bots)
        rungs = [Rung(0, level, Figure.of(results)) for level, results in yardstick_results().items()]
        for (bot, run), person, name in zip(placed, bots, names, strict=True):
            figure, is_own = run_from(run).figure, _is_own(bot, viewer_id)
            rungs.append(Rung(0, replace(person, name=name), figure, run.version, is_own))
        return _with_places(rungs)

    async def has_bots(self) -> bool:
        return bool(await stored.placed_runs(self._store.database, BOARDS_FOR_A_PLACE))

    async def runs(self, bot: StoredBot) -> list[Run]:
        """Newest first."""
        return [run_from(run) for run in await stored.runs_of(self._store.database, bot.player.id)]

    async def profile(self, viewer_id: int | None, handle: int) -> BotProfile:
        database = self._store.database
        bot = await bot_with_handle(database, handle)
        runs = await stored.runs_of(database, bot.player.id) if bot else []
        if bot is None or not runs or (bot.is_banned and not _is_own(bot, viewer_id)):
            raise NotNow(NO_SUCH_BOT)
        shown = placed_run(runs) or runs[0]
        results, sunk = await stored.results_of_run(database, shown), await stored.sunk_boards(database, shown)
        place = place_of(bot, await self.rungs(viewer_id))
        return BotProfile(
            bot=known_as(bot, viewer_id),
            is_own=_is_own(bot, viewer_id),
            place=place,
            runs=[run_from(run) for run in runs],
            shown=run_from(shown),
            spread=dict(sorted(Counter(board.guesses for board in results).items())),
            best=min(sunk, key=lambda board: board.guesses, default=None),
            worst=max(sunk, key=lambda board: board.guesses, default=None),
            can_be_played=place is not None and bool(sunk),
        )


def place_of(bot: StoredBot, rungs: list[Rung]) -> int | None:
    return next((rung.place for rung in rungs if isinstance(rung.who, Person) and rung.who.id == bot.player.id), None)


def placed_run(newest_first: list[RunRow]) -> RunRow | None:
    """A version stays on the ladder until the next has enough boards to take its place."""
    return next((run for run in newest_first if run.boards >= BOARDS_FOR_A_PLACE), None)


def run_from(row: RunRow) -> Run:
    return Run(row.version, row.started_at, Figure(row.boards, row.guesses, row.squares))


def known_as(bot: StoredBot, viewer_id: int | None) -> Person:
    person = person_from(bot.player)
    return person if _is_own(bot, viewer_id) else person.as_a_stranger()


def _is_own(bot: StoredBot, viewer_id: int | None) -> bool:
    return viewer_id is not None and viewer_id in (bot.player.id, bot.owner_id)


def _with_places(rungs: list[Rung]) -> list[Rung]:
    first_with: dict[float | None, int] = {}
    in_order = enumerate(sorted(rungs, key=lambda rung: known(rung.figure.mean)), 1)
    return [rung._replace(place=first_with.setdefault(rung.figure.mean, place)) for place, rung in in_order]
