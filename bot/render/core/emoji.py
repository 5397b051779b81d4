"""The grid to fire at, in Unicode emoji. Every mark has a shape of its own, so colour is never the only sign."""

from bot.game.board.grid import Mask, cells_of, union
from bot.game.board.rules import Rules
from bot.game.match.view import BoardView
from bot.i18n.messages import _

UNKNOWN, MISS, LATEST_MISS, WOUNDED, SUNK, AIM, SHIP, CORNER = "🟦", "⚪", "💦", "💥", "💀", "🎯", "🚢", "⬛"
_NUMBERS = [*(f"{digit}\ufe0f\u20e3" for digit in range(10)), "🔟"]  # Unicode has no keycap above ten.
_LETTER_A = ord("🇦")
# Discord stops drawing at about 199 emoji and pieces of formatting. The rest of the message needs the difference.
MOST_EMOJI = 144


def fits_in_emoji(rules: Rules) -> bool:
    grid = rules.grid
    return grid.cols + rules.origin <= len(_NUMBERS) and (grid.rows + 1) * (grid.cols + 1) <= MOST_EMOJI


def emoji_grid(board: BoardView, aim: Mask = 0) -> str:
    chart, rules = board.chart, board.chart.rules
    wrecks = union(chart.wrecks)
    marks = [UNKNOWN] * rules.grid.size
    layers = (
        (SHIP, union(board.ships)),
        (MISS, chart.water),
        (LATEST_MISS, chart.misses & board.latest),
        (WOUNDED, chart.struck),
        (SUNK, wrecks),
        (AIM, aim),
    )
    for mark, mask in layers:
        for cell in cells_of(mask):
            marks[cell] = mark
    cols = rules.grid.cols
    lines = [CORNER + "".join(_NUMBERS[rules.origin : rules.origin + cols])]
    for row in range(rules.grid.rows):
        # One letter to a line: two side by side would fuse into a flag.
        lines.append(chr(_LETTER_A + row) + "".join(marks[row * cols : (row + 1) * cols]))
    return "\n".join(lines)


def emoji_legend() -> str:
    # Translators: each value is an emoji.
    return _("{miss} miss, {wounded} hit, {sunk} sunk", miss=MISS + LATEST_MISS, wounded=WOUNDED, sunk=SUNK)
