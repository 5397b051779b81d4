"""Does the computer's thinking, away from the event loop wherever it can take long."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import TypeVar

from cachetools import LRUCache

from bot.ai.coach.advice import Advice
from bot.ai.coach.analysis import advise
from bot.ai.learning.player_model import BYTES_PER_SHIP, PlayerModel, model_player
from bot.game.board.chart import Chart
from bot.game.board.rules import Layout, Opponent, Rules
from bot.game.errors import known
from bot.game.match.recorded import Hunt
from bot.game.placing.placement import another_layout
from bot.service.core.hosted import HostedMatch
from bot.service.core.mapping import layout_from
from bot.service.core.store import Store
from bot.service.play.computer_play import deal_fleets, finish_hunt, play_turn
from bot.service.workers import sizes
from bot.service.workers.lanes import Lane, Workers
from db.play.games import past_fleets

Thought = TypeVar("Thought")

FLEETS_LEARNT_FROM = 30
SHIPS_REMEMBERED = 25_000


class ComputerPlayer:
    def __init__(self, store: Store, rng: Random) -> None:
        self._store, self.rng = store, rng
        self.workers = Workers()
        self._models: LRUCache[int, PlayerModel] = LRUCache(
            SHIPS_REMEMBERED * BYTES_PER_SHIP, lambda model: model.nbytes
        )

    async def deal(self, rules: Rules, opponent: Opponent) -> tuple[Layout, Layout]:
        """Both fleets. Raises a Refusal if they do not fit."""
        return await self._with_chance(sizes.lane_for_placing(rules), partial(deal_fleets, rules, opponent))

    async def shuffle(self, rules: Rules, known: Layout) -> Layout:
        return await self._with_chance(sizes.lane_for_placing(rules), partial(another_layout, rules, known))

    async def advise(self, chart: Chart, size: int) -> Advice:
        return await self._with_chance(sizes.lane_for_hint(chart.rules), partial(advise, chart, size))

    async def answer(self, match: HostedMatch) -> HostedMatch:
        """Plays for as long as it is the computer's turn."""
        if not match.computer_to_move:
            return match
        player = await self._model_of_player(match) if match.opponent is Opponent.EXPERT else None
        lane = sizes.lane_for_move(match.game.rules, match.opponent)
        return await self._with_chance(lane, partial(play_turn, match, player, self._store.now()))

    async def finish(self, hunt: Hunt, level: Opponent) -> Hunt:
        return await self._with_chance(sizes.lane_for_hunt(hunt.rules, level), partial(finish_hunt, hunt, level))

    async def work_through_game(self, player_id: int, rules: Rules, work: Callable[[], Thought]) -> Thought:
        """For work that grows with a whole game, such as its replay. `Workers.run` says what `work` may be."""
        return await self.workers.run(sizes.lane_for_whole_game(rules), work, player_id)

    def close(self) -> None:
        self.workers.close()

    async def aclose(self) -> None:
        await self.workers.aclose()

    async def _with_chance(self, lane: Lane | None, work: Callable[[Random], Thought]) -> Thought:
        if lane is None:
            return work(self.rng)
        # The system's random source cannot be sent to a process, and a copy of a seeded one would repeat itself.
        return await self.workers.run(lane, partial(work, Random(self.rng.getrandbits(256))))

    async def _model_of_player(self, match: HostedMatch) -> PlayerModel:
        """Worked out once for each game, at the computer's first shot, after which the fleet cannot move."""
        if (model := self._models.get(match.id)) is None:
            rules, seat = match.game.rules, match.seats[0]
            past = await self._past_layouts(known(seat.player_id), rules)
            learn = partial(model_player, rules, past, arranged=seat.arranged)
            model = self._models[match.id] = await self.workers.run(sizes.lane_for_study(rules), learn)
        return model

    async def _past_layouts(self, player_id: int, rules: Rules) -> list[Layout]:
        like = {"rows": rules.grid.rows, "cols": rules.grid.cols, "fleet": rules.fleet.spec, "spacing": rules.spacing}
        fleets = await past_fleets(self._store.database, player_id, like, FLEETS_LEARNT_FROM)
        return [layout_from(rules.grid, fleet) for fleet in fleets]
