"""A duel as the channel reads it. Works from a view for spectators, so it has no ship to give away."""

from collections.abc import Sequence

from bot.game.board.rules import Rules
from bot.game.match.kinds import KNOCKOUT
from bot.game.match.states import Ending, Outcome, Pace, Status, other_seat
from bot.game.match.view import MatchView
from bot.i18n.formats import duration, listed
from bot.i18n.messages import Message, _, ngettext
from bot.render.core.news import News, NewsKind
from bot.render.core.titles import recording_name
from bot.render.core.words import cell_in_full, guesses, opponent_name, rules_summary, score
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
        news += [*_verdict(view, names), *map(News, both_hunts(view, names))]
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


def why_no_result(view: MatchView, names: Sequence[str]) -> str:
    absent = [name for name, seat in zip(names, view.seats, strict=True) if seat.walked_away]
    match view.ending:
        case Ending.DECLINED:
            return _("{rival} declined the challenge from {player}.", rival=names[1], player=names[0])
        case Ending.WITHDRAWN:
            return _("{player} withdrew the challenge.", player=names[0])
        case Ending.RESIGNED if absent:
            return _("{player} left before firing, so the duel has no result.", player=absent[0])
        case Ending.RESIGNED:
            return _("A player left before firing, so the duel has no result.")
        case Ending.SAME_PLAYER:
            return _("Both sides were the same player, so the duel has no result.")
        case Ending.BY_ADMIN:
            return _("An admin ended this duel. It has no result.")
        case Ending.TIMED_OUT:
            late = absent[0] if absent else names[view.turn]
            return _("{player} ran out of time before firing, so the duel has no result.", player=late)
        case Ending.EXPIRED if view.at_own_pace and len(absent) == 1:
            return _("{player} ran out of time before firing, so the duel has no result.", player=absent[0])
        case Ending.EXPIRED if view.at_own_pace and (absent or view.has_shots):
            return _("Time ran out before both players had fired, so the duel has no result.")
        case Ending.EXPIRED if view.was_missed and view.kind.repeatable and view.seats[0].walked_away:
            return _("{rival} came to play while {player} was away.", rival=names[1], player=names[0])
        case Ending.EXPIRED if absent:
            return _("The duel expired, and has no result. Not ready in time: {players}.", players=listed(absent))
        case _:
            return _("The duel that {player} asked for expired. It has no result.", player=names[0])


def both_hunts(view: MatchView, names: Sequence[str]) -> list[str]:
    """Nobody saw turns being taken at their own pace, so the result shows what decided it."""
    if not view.at_own_pace or view.winner is None or not view.has_shots:
        return []
    lines = []
    for seat in (view.winner, other_seat(view.winner)):
        chart = view.boards[other_seat(seat)].chart
        values = {"player": names[seat], "guesses": guesses(chart.fired.bit_count())}
        if chart.afloat:
            lines.append(_("{player}: {guesses}, with ships still afloat.", **values))
        else:
            lines.append(_("{player}: {guesses} to sink the fleet.", **values))
    if view.kind is KNOCKOUT:
        return [*lines, _("{player} fired first.", player=names[view.first])]
    return [*lines, _("{player} won the coin toss, and so fired first.", player=names[view.first])]


def unseen_ending_line(view: MatchView, names: Sequence[str]) -> str:
    """For a list of duels that ended while their player was away."""
    rival = names[other_seat(view.seat)]
    if view.winner is None:
        return why_no_result(view, names)
    if view.rival.recording:
        rival = recording_name(rival)
    if view.outcome is Outcome.WON:
        return _("You won against {rival}.", rival=rival)
    return _("You lost against {rival}.", rival=rival)


def recording_notes(view: MatchView, names: Sequence[str]) -> list[str]:
    """What a rival who is not there is, before the first shot. Later, from when the computer stands in for them."""
    if view.takeover:
        return [
            ngettext(
                "The recording ended after {count} shot. The {computer} has fired since.",
                "The recording ended after {count} shots. The {computer} has fired since.",
                view.takeover.after_shots,
                computer=opponent_name(view.takeover.level),
            )
        ]
    if view.rival.recording and not view.has_shots and not view.status.is_over:
        line = _("{player} is not here. The shots that they once fired land one for one with yours.", player=names[1])
        return [line]
    return []


def rival_is_placing(view: MatchView, names: Sequence[str]) -> str:
    rival = names[other_seat(view.seat)]
    return _("{player} is placing their ships. You can fire once they are done, within two minutes.", player=rival)


def hunt_done(view: MatchView) -> str:
    return _("You have sunk their fleet: {score}.", score=score(view.target.chart))
