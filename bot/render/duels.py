"""A duel as the channel reads it. Works from a view for spectators, so it has no ship to give away."""

from collections.abc import Sequence

from bot.game.board.rules import Rules
from bot.game.match.states import Ending, Pace, Status, other_seat
from bot.game.match.view import MatchView
from bot.i18n.formats import duration, listed
from bot.i18n.messages import Message, _
from bot.render.core.news import News, NewsKind
from bot.render.core.words import cell_in_full, rules_summary, score
from bot.render.play.report import Report, Section, farewell, forfeit_lines
from bot.render.play.shots import shot_news
from bot.render.standings.practice import practice_notes

HOW_TO_HUNT = Message("Fire all your shots now, without waiting. Whoever needs fewer wins, just as if you took turns.")


def duel_report(view: MatchView, names: Sequence[str]) -> Report:
    """Its sections are in the order of the seats."""
    if not shows_grids(view):
        return Report(_before_the_battle(view, names), [], practice_notes(view))
    news = []
    if view.recent and view.ending in (None, Ending.SUNK):
        news = shot_news(view.rules, view.recent, names[view.recent[0].seat], name_cell=cell_in_full, brief=True)
    elif view.tournament_id and not view.ending:
        news = [News(_("{player} starts.", player=names[view.turn]))]
    elif not view.ending:
        news = [News(_("The coin says that {player} starts.", player=names[view.turn]))]
    if view.ending:
        news += _verdict(view, names)
    titles = [_("{player}'s grid", player=name) for name in names]
    return Report(news, list(map(Section, titles, view.boards)), practice_notes(view) if view.ending else [])


def shows_grids(view: MatchView) -> bool:
    return (view.status is Status.LIVE and not view.at_own_pace) or (view.status.is_over and bool(view.recent))


def duel_heading(view: MatchView, names: Sequence[str]) -> str:
    return _("{first} against {second}: {terms}", first=names[0], second=names[1], terms=duel_terms(view))


def duel_terms(view: MatchView) -> str:
    return terms_of(view.rules, view.pace, view.turn_s or 0)


def terms_of(rules: Rules, pace: Pace, time_s: int) -> str:
    if pace is Pace.OWN:
        return _("{rules}, at your own pace, within {time}.", rules=rules_summary(rules), time=duration(time_s))
    return _("{rules}, {time} per turn.", rules=rules_summary(rules), time=duration(time_s))


def _before_the_battle(view: MatchView, names: Sequence[str]) -> list[News]:
    if view.status.is_over:
        return _verdict(view, names)
    if view.status is Status.CHALLENGE:
        return [News(_challenge(view, names))]
    news = [News(duel_heading(view, names))]
    if view.at_own_pace:
        return news
    for name, seat in zip(names, view.seats, strict=True):
        news.append(
            News(_("{player}: ready", player=name) if seat.ready else _("{player}: placing ships", player=name))
        )
    return news


def _challenge(view: MatchView, names: Sequence[str]) -> str:
    if view.seats[1].is_open:
        return _("{player} challenges anyone to a duel: {terms}", player=names[0], terms=duel_terms(view))
    return _("{player} challenges {rival} to a duel: {terms}", player=names[0], rival=names[1], terms=duel_terms(view))


def _verdict(view: MatchView, names: Sequence[str]) -> list[News]:
    if view.winner is None:
        no_result = News(why_no_result(view, names))
        return [farewell(), no_result] if view.ending is Ending.RESIGNED else [no_result]
    loser = other_seat(view.winner)
    news = [farewell()] if view.ending is Ending.RESIGNED else []
    news += forfeit_lines(view, names[loser])
    if not view.recent:
        return [*news, News(_("{player} wins by walkover.", player=names[view.winner]), NewsKind.WON)]
    won = _("{player}: You have won! {score}.", player=names[view.winner], score=score(view.boards[loser].chart))
    return [*news, News(won, NewsKind.WON)]


def _was_accepted(view: MatchView) -> bool:
    """An ended duel keeps no record of its acceptance, but nobody gets ready before that."""
    return view.tournament_id is not None or any(seat.ready for seat in view.seats)


def why_no_result(view: MatchView, names: Sequence[str]) -> str:
    match view.ending:
        case Ending.DECLINED:
            return _("{rival} declined the challenge from {player}.", rival=names[1], player=names[0])
        case Ending.WITHDRAWN:
            return _("{player} withdrew the challenge.", player=names[0])
        case Ending.RESIGNED:
            return _("A player left before firing, so the duel has no result.")
        case Ending.BY_ADMIN:
            return _("An admin ended this duel. It has no result.")
        case Ending.TIMED_OUT:
            return _("{player} ran out of time before firing, so the duel has no result.", player=names[view.turn])
        case Ending.EXPIRED if view.at_own_pace and _was_accepted(view):
            return _("Time ran out before both players had fired, so the duel has no result.")
        case Ending.EXPIRED if _was_accepted(view):
            absent = [name for name, seat in zip(names, view.seats, strict=True) if not seat.ready]
            return _("The duel expired, and has no result. Not ready in time: {players}.", players=listed(absent))
        case _:
            return _("The duel that {player} asked for expired. It has no result.", player=names[0])


def hunt_done(view: MatchView) -> str:
    return _("You have sunk their fleet: {score}.", score=score(view.target.chart))
