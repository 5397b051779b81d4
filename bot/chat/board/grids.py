"""Grids and news in Discord's formatting."""

from collections.abc import Sequence

from bot.chat.core.screen import code_block
from bot.game.board.grid import Mask
from bot.game.board.rules import Rules
from bot.game.match.view import BoardView
from bot.i18n.messages import Message, _, translate
from bot.render.core.emoji import SUNK, WOUNDED, emoji_grid, fits_in_emoji
from bot.render.core.grid import board_grid
from bot.render.core.news import News, NewsKind
from bot.service.core.actor import Style

WIDEST_ON_A_PHONE = 11
TRY_A_PICTURE = Message("Too wide for your screen? `/settings style:picture` draws it as a picture.")
# Where more lines than this stand out, none does, and their formatting would use up Discord's allowance.
MOST_LINES_STRESSED = 14
_VERDICTS = (NewsKind.WON, NewsKind.LOST)
_SIGNS = {NewsKind.HIT: WOUNDED, NewsKind.SUNK: SUNK, NewsKind.WON: "🏆", NewsKind.LOST: "🏳️"}


def grid_block(board: BoardView, style: Style, aim: Mask = 0) -> str:
    """In emoji if that is the style and the board fits, and otherwise as text."""
    if style is Style.EMOJI and fits_in_emoji(board.chart.rules):
        return emoji_grid(board, aim)
    return code_block(board_grid(board, aim))


def style_notes(rules: Rules, style: Style) -> list[str]:
    """What to say where a style does not suit a board."""
    if style is Style.EMOJI and not fits_in_emoji(rules):
        return [_("This board is too large for emoji, so it is shown as text.")]
    if style is Style.TEXT and rules.grid.cols > WIDEST_ON_A_PHONE:
        return [translate(TRY_A_PICTURE)]
    return []


def news_lines(news: Sequence[News]) -> list[str]:
    """Hits, sinkings and verdicts get a sign and bold type. Incoming fire is smaller than the player's own."""
    if len(news) > MOST_LINES_STRESSED:
        return [_stressed(line) if line.kind in _VERDICTS else line for line in news]
    return [_listed(line) if line.listed else _sized(line) for line in news]


def _stressed(news: News) -> str:
    return f"{_SIGNS[news.kind]} {bold(news)}" if news.kind in _SIGNS else news


def _sized(news: News) -> str:
    return small(_stressed(news)) if news.incoming else _stressed(news)


def _listed(shot: News) -> str:
    """One of a salvo, small enough to take one line of a phone."""
    return small(f"{WOUNDED} {shot}" if shot.kind is NewsKind.HIT else _stressed(shot))


def bold(text: str) -> str:
    return f"**{text}**"


def small(text: str) -> str:
    return "-# " + text.replace("\n", "\n-# ")
