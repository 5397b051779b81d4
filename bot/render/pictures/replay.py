"""A finished game as an animation."""

from collections.abc import Iterator
from math import ceil

from PIL import Image

from bot.game.board.chart import Chart
from bot.game.board.grid import mask_of
from bot.game.match.states import other_seat
from bot.game.match.view import BoardView, History
from bot.render.pictures.alt_text import describe_replay, outcome
from bot.render.pictures.drawing import colours
from bot.render.pictures.drawing.gif import as_gif
from bot.render.pictures.drawing.lettering import Footnotes, text_width, write
from bot.render.pictures.drawing.picture import Picture
from bot.render.pictures.parts.legend import LATEST, SHIP, labelled, shot_meanings, tile_keys
from bot.render.pictures.parts.panel import Panel
from bot.render.pictures.parts.sheet import Scale, Sheet
from bot.render.play.report import own_title, target_title

MAX_STEPS = 120
OPENING_MS, STEP_MS, CLOSING_MS = 1000, 300, 5000


def replay_picture(history: History) -> Picture:
    footnotes = Footnotes()
    animation = as_gif(_frames(history, footnotes))
    return Picture("replay.gif", animation, describe_replay(history), footnotes.caption)


def _frames(history: History, footnotes: Footnotes) -> Iterator[tuple[Image.Image, int]]:
    """One image, redrawn for each frame."""
    view, volleys, rules = history.view, history.volleys, history.view.rules
    titles = {other_seat(view.seat): target_title()} | ({view.seat: own_title()} if view.has_fleet else {})
    cell_size, text_size = Scale.of(rules.grid, span=400 if view.has_fleet else 520, smallest_cell=22)
    sheet = Sheet(
        [Panel(footnotes.label(title), rules, cell_size, text_size) for title in titles.values()],
        tile_keys(labelled([SHIP, *shot_meanings(rules), LATEST], footnotes), text_size),
        side_by_side=rules.grid.cols <= 1.3 * rules.grid.rows,
        footer_height=round(1.4 * text_size),
    )
    boards = {owner: BoardView(Chart.blank(rules), view.boards[owner].ships, 0) for owner in titles}
    total, fired = sum(map(len, volleys)), 0
    per_step = ceil(len(volleys) / MAX_STEPS) or 1
    steps = [(), *(volleys[start : start + per_step] for start in range(0, len(volleys), per_step))]
    for number, step in enumerate(steps, 1):
        for volley in step:
            owner, cells = other_seat(volley[0].seat), tuple(shot.cell for shot in volley)
            chart, ships, _ = boards[owner]
            hits = view.boards[owner].chart.hits  # They stand in for the ships, which may still be hidden.
            boards[owner] = BoardView(chart.after(cells, hits), ships, mask_of(cells))
            fired += len(cells)
        for index, board in enumerate(boards.values()):
            sheet.show(index, board)
        sheet.image.paste(colours.NIGHT, sheet.footer)
        if number == len(steps):
            _draw_outcome(sheet, footnotes.label(outcome(view)), text_size)
            yield sheet.image, CLOSING_MS
        else:
            draw_progress(sheet, fired, total, text_size)
            yield sheet.image, STEP_MS if step else OPENING_MS


def draw_progress(sheet: Sheet, fired: int, total: int, text_size: int) -> None:
    left, top, right, bottom = sheet.footer
    middle = (top + bottom) // 2
    write(sheet.image, right, middle, f"{fired} / {total}", text_size, colours.MUTED, "right")
    end = right - text_width(f"{total} / {total}", text_size) - text_size // 2
    sheet.image.paste(colours.RULE, (left, middle - 4, end, middle + 4))
    sheet.image.paste(colours.FOAM, (left, middle - 4, left + (end - left) * fired // total, middle + 4))


def _draw_outcome(sheet: Sheet, text: str, text_size: int) -> None:
    left, top, right, bottom = sheet.footer
    x, y = (left + right) / 2, (top + bottom) / 2
    write(sheet.image, x, y, text, round(1.25 * text_size), colours.FLASH, "centre", room=right - left)
