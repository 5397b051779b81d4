"""What just happened in a game, and how it ended."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from bot.game.board.rules import Rules
from bot.game.match.states import Ending, Outcome
from bot.game.match.view import MatchView, ShotResult
from bot.game.parsing.coordinates import cell_name
from bot.i18n.formats import listed
from bot.i18n.messages import _
from bot.render.core.news import News
from bot.render.play.report import farewell, latest_news
from bot.render.play.shots import shot_news
from bot.web.core.replies import Json


def news_json(view: MatchView, rival: str) -> list[Json]:
    news: list[News] = []
    if view.ending in (None, Ending.SUNK):
        for seat, shots in groupby(view.recent, lambda shot: shot.seat):
            news += _turn_news(view.rules, list(shots), None if seat == view.seat else rival)
    if not view.recent and not view.status.is_over and view.awaits(view.seat):
        news = [News(_("Tap a cell of the opponent's grid to take your first shot."))]
    return [{"kind": line.kind.name.lower(), "incoming": line.incoming, "text": str(line)} for line in news]


def result_json(view: MatchView, rival: str, closing_lines: Sequence[str]) -> Json:
    won = view.outcome is Outcome.WON
    if view.winner is None:
        headline = _("This game ended without a result.")
    else:
        headline = _("You have won!") if won else _("You have lost!")
    *verdict, score = map(str, latest_news(replace(view, recent=()), rival, name_cell=cell_name))
    lines = [str(farewell())] if view.ending is Ending.RESIGNED and not won else verdict
    if view.target.chart.fired:
        lines.append(score)
    return {"won": won, "headline": headline, "lines": [line for line in (*lines, *closing_lines) if line != headline]}


def _turn_news(rules: Rules, shots: list[ShotResult], shooter: str | None) -> list[News]:
    """The hits one by one, and then all the misses in one line."""
    incoming = shooter is not None
    hits, misses = [shot for shot in shots if shot.ship is not None], [shot for shot in shots if shot.ship is None]
    missed = listed(cell_name(rules, shot.cell) for shot in misses)
    return [
        *shot_news(rules, hits, shooter, incoming=incoming, name_cell=cell_name),
        *shot_news(rules, misses[:1], shooter, incoming=incoming, name_cell=lambda _rules, _cell: missed),
    ]
