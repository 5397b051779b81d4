import asyncio
import os
import subprocess
import sys
import time
from contextlib import aclosing
from functools import partial
from random import Random

import psutil
import pytest

from bot.game.board.grid import mask_of
from bot.game.board.rules import STANDARD, Opponent, make_rules
from bot.game.errors import FleetDoesNotFit
from bot.game.placing.placement import random_layout
from bot.i18n.languages import current_language, speaking
from bot.service.core.errors import Busy
from bot.service.play import computer_play
from bot.service.training import review_summary
from bot.service.workers import lanes, pool, sizes
from bot.service.workers.lanes import Lane, Workers, WorkFailed
from bot.service.workers.throttle import Throttle
from tests.loopback.process import KILL, until_gone
from tests.support.games import ANN, names

FOR_EVER = partial(time.sleep, 3600)


@pytest.fixture
async def workers():
    async with aclosing(Workers()) as opened:
        yield opened


async def worker_of(workers):
    return psutil.Process(await workers.run(Lane.LARGE, os.getpid))


def has_low_priority(process):
    if sys.platform == "win32":
        return process.nice() == psutil.BELOW_NORMAL_PRIORITY_CLASS
    return process.nice() >= min(os.nice(0) + 10, 19)


async def test_a_worker_runs_at_low_priority(workers):
    assert has_low_priority(await worker_of(workers))


async def test_large_work_runs_in_its_language_and_its_refusals_come_back(workers):
    pid = await workers.run(Lane.LARGE, os.getpid)
    assert pid != os.getpid()
    with speaking("fr"):
        assert await workers.run(Lane.LARGE, current_language) == "fr"
    with pytest.raises(FleetDoesNotFit, match="cannot fit on 2×2"):
        await workers.run(Lane.LARGE, partial(random_layout, make_rules(2, 2), Random(1)))
    assert await workers.run(Lane.LARGE, os.getpid) == pid


async def test_a_worker_that_dies_costs_one_refusal(workers):
    pid = await workers.run(Lane.LARGE, os.getpid)
    with pytest.raises(WorkFailed, match="Nothing was applied"):
        await workers.run(Lane.LARGE, partial(os.kill, pid, KILL))
    assert await workers.run(Lane.LARGE, os.getpid) != pid


async def test_the_deadline_ends_the_work_and_its_process(workers, monkeypatch):
    worker = await worker_of(workers)
    monkeypatch.setitem(vars(Lane.LARGE.value), "deadline_s", 0.05)
    with pytest.raises(WorkFailed):
        await workers.run(Lane.LARGE, FOR_EVER)
    await until_gone(worker)


async def test_a_native_library_that_reads_or_prints_meets_neither_of_a_workers_pipes(workers, monkeypatch):
    monkeypatch.setitem(vars(Lane.LARGE.value), "deadline_s", 30)
    assert await workers.run(Lane.LARGE, partial(os.read, 0, 1)) == b""
    assert await workers.run(Lane.LARGE, partial(os.write, 1, b"noise")) == len(b"noise")


async def test_an_idle_worker_goes(workers, monkeypatch):
    monkeypatch.setattr(pool, "IDLE_S", 0.01)
    await until_gone(await worker_of(workers))


async def test_a_busy_worker_goes_when_the_bot_is_killed():
    script = """
import asyncio, functools, os, time
from bot.service.workers.pool import Pool
async def main():
    pool = Pool(0)
    worker = await pool.run(os.getpid)
    asyncio.get_running_loop().call_later(0.1, lambda: print(os.getpid(), worker, flush=True))
    await pool.run(functools.partial(time.sleep, 100))
asyncio.run(main())
"""
    started = await asyncio.create_subprocess_exec(sys.executable, "-c", script, stdout=subprocess.PIPE)
    bot, worker = (psutil.Process(int(pid)) for pid in (await started.stdout.readline()).split())
    bot.kill()
    await until_gone(worker)
    await started.wait()


async def test_small_work_never_waits_for_large_work_and_a_player_has_one_place(workers):
    large = [asyncio.create_task(workers.run(Lane.LARGE, FOR_EVER, player)) for player in range(5)]
    await asyncio.sleep(0)
    assert await workers.run(Lane.QUICK, os.getpid, 0) == os.getpid()
    assert await workers.run(Lane.SMALL, os.getpid, 0) != os.getpid()
    with pytest.raises(Busy):
        await workers.run(Lane.LARGE, os.getpid, 0)
    for task in large:
        task.cancel()
    await asyncio.wait(large)


async def test_small_work_moves_to_a_process_once_there_is_much_of_it(workers, monkeypatch):
    monkeypatch.setattr(lanes, "THREAD_ALLOWANCE_S", -1)
    async with asyncio.timeout(60):
        while await workers.run(Lane.QUICK, os.getpid) == os.getpid():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


def test_only_large_or_crowded_boards_take_the_slow_lanes():
    worst = make_rules(25, 25, fleet=",".join("6" * 48), spacing=True)
    tight = make_rules(10, 10, fleet="5,5,4,4,4,4,4,4,4,4", spacing=True)
    assert [sizes.lane_for_placing(rules) for rules in (worst, tight)] == [Lane.LARGE] * 2
    assert sizes.lane_for_whole_game(worst) is Lane.LARGE
    salvo = make_rules(25, 25, ships=50, turns="salvo")
    assert sizes.lane_for_hint(salvo) is sizes.lane_for_move(salvo, Opponent.EXPERT) is Lane.MEDIUM
    for rules in (STANDARD, make_rules(fleet="russian"), make_rules(turns="salvo"), make_rules(5, 5, ships=8)):
        taken = {sizes.lane_for_placing(rules), sizes.lane_for_hint(rules), sizes.lane_for_whole_game(rules)}
        assert {*taken, sizes.lane_for_move(rules, Opponent.EXPERT)} <= {None, Lane.QUICK, Lane.SMALL}


async def test_a_large_game_is_dealt_hinted_answered_and_reviewed_in_worker_processes(service, monkeypatch):
    rules = make_rules(13, 13, ships=11, turns="salvo")
    for name in ("random_layout", "choose_volley"):
        monkeypatch.delattr(computer_play, name)  # Only another process still has them.
    monkeypatch.delattr(review_summary, "review")
    await service.games.start(ANN, rules, Opponent.EXPERT)
    cells = (await service.coach.hint(ANN)).advice.cells
    view = (await service.games.fire(ANN, " ".join(names(rules, mask_of(cells))))).view
    assert view.boards[0].chart.fired
    await service.games.resign(ANN)
    assert {shot.cell for shot in (await service.coach.review(ANN)).review.shots} == set(cells)


async def test_a_turnstile_lets_a_lone_request_through_and_spaces_out_a_burst(monkeypatch):
    async def note(seconds):
        waits.append(round(seconds / 100))
        await real_sleep(0)

    waits, turnstile, real_sleep = [], Throttle(), asyncio.sleep
    monkeypatch.setattr(asyncio, "sleep", note)
    await asyncio.gather(*(turnstile.enter(100) for _ in range(3)))
    assert waits == [1, 2]
