import asyncio
from functools import partial
from threading import current_thread

import pytest

from bot.chat.core.picture_queue import PictureQueue
from bot.game.board.chart import Chart
from bot.game.board.rules import make_rules
from bot.game.match.view import BoardView
from bot.render.pictures import board
from bot.render.pictures.board import board_picture
from bot.render.pictures.drawing.picture import Picture
from bot.render.pictures.parts import stamping
from bot.render.play.report import Section
from bot.service.workers.lanes import Lane, Workers, WorkFailed
from bot.service.workers.pool import Pool


@pytest.fixture(autouse=True)
def _no_sheet_is_ready():
    board._empty_sheets.clear()


@pytest.fixture
def sent(monkeypatch):
    """The work that went to a worker. Like a process, that leaves no sheet behind in this one."""
    jobs, run = [], Pool.run

    async def run_apart(pool, work):
        jobs.append(work)
        result = await run(pool, work)
        board._empty_sheets.clear()
        return result

    monkeypatch.setattr(Pool, "run", run_apart)
    monkeypatch.setitem(vars(Lane.PICTURES.value), "gap_s", 0)
    return jobs


def blank_board(cols=3, fleet="2", title="Target"):
    chart = Chart.blank(make_rules(7, cols, fleet=fleet))
    return partial(board_picture, [Section(title, BoardView(chart, (), 0))], aim=1)


async def test_a_worker_draws_the_first_board_of_a_size_and_the_bot_stamps_the_rest(sent):
    queue = PictureQueue(Workers())
    first, *others = await asyncio.gather(*(queue.draw(blank_board()) for _ in range(3)))
    assert len(sent) == 1
    assert others == [first, first]
    await queue.draw(blank_board(cols=4))
    assert len(sent) == 2


async def test_a_worker_draws_whatever_is_not_a_board(sent):
    paint = partial(Picture, "chart.png", b"pixels", "A chart")
    assert (await PictureQueue(Workers()).draw(paint)).data == b"pixels"
    assert len(sent) == 1


async def test_a_move_keeps_its_picture_when_the_worker_dies(monkeypatch):
    async def die(*_):
        raise WorkFailed

    monkeypatch.setattr(Workers, "run", die)
    assert (await PictureQueue(Workers()).draw(blank_board())).data.startswith(b"\x89PNG")


async def test_only_a_board_whose_sheet_is_ready_is_drawn_on_the_event_loop(monkeypatch):
    threads, encode = [], stamping.encode_png
    monkeypatch.setattr(stamping, "encode_png", lambda *parts: threads.append(current_thread()) or encode(*parts))
    for fleet in ("2", "3,1"):
        attachment = await PictureQueue().draw(blank_board(fleet=fleet, title="<@1> 太郎"))
    assert [thread is current_thread() for thread in threads] == [False, True]
    assert "太郎" in attachment.caption
    assert "<@1>" not in attachment.caption
