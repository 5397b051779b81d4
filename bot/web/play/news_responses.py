"""What just happened in a game, and how it ended. `names` are by seat."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from bot.game.board.rules import Rules
from bot.game.match.kinds import RACE
from bot.game.match.states import Ending, Outcome, SeatNumber, Status, other_seat
from bot.game.match.view import MatchView, ShotResult
from bot.game.parsing.coordinates import cell_name
from bot.i18n.formats import listed
from bot.i18n.messages import _, ngettext, translate
from bot.render.core.news import News, NewsKind
from bot.render.core.words import score, score_line
from bot.render.duels import HOW_TO_HUNT, both_hunts, hunt_done, rival_is_placing, why_no_result
from bot.render.play.report import forfeit_lines, memory_notes
from bot.render.play.shots import SHOTS_TOLD_ONE_BY_ONE, shot_news
from bot.render.standings.practice import practice_notes
from bot.web.play.schema import NewsJson, ResultJson


def news_json(news: Iterable[News]) -> list[NewsJson]:
    return [NewsJson(kind=line.kind.name.lower(), incoming=line.incoming, text=str(line)) for line in news]


def shots_told(view: MatchView, names: Sequence[str], reader: SeatNumber | None) -> list[News]:
    """`reader` is None for an onlooker."""
    news: list[News] = []
    if view.ending in (None, Ending.SUNK):
        for seat, shots in groupby(view.recent, lambda shot: shot.seat):
            shooter = None if seat == reader else names[seat]
            news += _turn_news(view.rules, list(shots), shooter, incoming=reader not in (None, seat))
    return news


def what_to_do(view: MatchView, names: Sequence[str]) -> list[News]:
    if view.status is not Status.LIVE:
        return []
    if other_seat(view.seat) in view.still_placing:
        return [News(rival_is_placing(view, names))]
    if not view.awaits(view.seat):
        waits = _("The result comes when your rival has played. You can leave this page.")
        return [News(line, NewsKind.PROMPT) for line in (hunt_done(view), waits)] if view.at_own_pace else []
    if view.target.chart.fired or view.recent:
        return []
    how = [News(translate(HOW_TO_HUNT))] if view.at_own_pace and not view.kind.recorded else []
    return [News(_("Tap a cell of the opponent's grid to take your first shot.")), *how]


def own_result(view: MatchView, names: Sequence[str]) -> ResultJson:
    won, rival = view.outcome is Outcome.WON, names[other_seat(view.seat)]
    own_score = [score_line(view)] if view.target.chart.fired else []
    if view.kind is RACE:
        return ResultJson(won=won, headline=_("This board is done."), lines=[score_line(view)])
    if view.winner is None:
        reason = [why_no_result(view, names)] if view.kind.two_players else []
        return ResultJson(won=False, headline=_("This game ended without a result."), lines=[*reason, *own_score])
    lines = [str(line) for line in forfeit_lines(view, rival)] if won else _own_forfeit(view)
    lines += both_hunts(view, names) or own_score
    lines += [*practice_notes(view), *memory_notes(view)]
    return ResultJson(won=won, headline=_("You have won!") if won else _("You have lost!"), lines=lines)


def public_result(view: MatchView, names: Sequence[str]) -> ResultJson:
    if view.winner is None:
        reason = [why_no_result(view, names)] if view.kind.two_players else []
        return ResultJson(won=False, headline=_("This game ended without a result."), lines=reason)
    loser = other_seat(view.winner)
    scores = both_hunts(view, names) or [_("{score}.", score=score(view.boards[loser].chart))]
    lines = [*map(str, forfeit_lines(view, names[loser])), *scores]
    headline = ngettext("The winner: {players}", "The winners: {players}", 1, players=names[view.winner])
    return ResultJson(won=False, headline=headline, lines=lines)


def _own_forfeit(view: MatchView) -> list[str]:
    if view.ending is Ending.RESIGNED:
        return [_("You resigned.")]
    return [_("You ran out of time.")] if view.ending is Ending.TIMED_OUT else []


def _turn_news(rules: Rules, shots: list[ShotResult], shooter: str | None, *, incoming: bool) -> list[News]:
    """The hits one by one, and then all the misses in one line. A large salvo is only tallied."""
    if len(shots) > SHOTS_TOLD_ONE_BY_ONE:
        return shot_news(rules, shots, shooter, incoming=incoming)
    hits, misses = [shot for shot in shots if shot.ship is not None], [shot for shot in shots if shot.ship is None]
    missed = listed(cell_name(rules, shot.cell) for shot in misses)
    return [
        *shot_news(rules, hits, shooter, incoming=incoming, name_cell=cell_name),
        *shot_news(rules, misses[:1], shooter, incoming=incoming, name_cell=lambda _rules, _cell: missed),
    ]
