"""One game, as one of its players or an onlooker may see it."""

from collections.abc import Sequence

from bot.game.board.grid import cells_of
from bot.game.lobby.duels import replacement_of
from bot.game.match.actions import Action, allowed_actions, harder_opponent
from bot.game.match.kinds import KNOCKOUT, LADDER, RACE
from bot.game.match.recorded import RECORDED_SEAT
from bot.game.match.states import PlayerKind, Status, other_seat
from bot.game.match.view import MatchView
from bot.i18n.formats import listed
from bot.i18n.messages import _, translate
from bot.render.core.titles import game_name, game_terms, names_in, recording_name, shooter_names
from bot.render.core.words import opponent_name, resigning_costs
from bot.render.duels import duel_terms, recording_notes, unseen_ending_line
from bot.render.lobby import RIVAL_LEFT
from bot.render.play.report import own_title, target_title
from bot.render.standings.practice import practice_notes
from bot.web.core.names import isolated
from bot.web.play.board_responses import board_json, rules_json
from bot.web.play.news_responses import news_json, own_result, public_result, shots_told, what_to_do
from bot.web.play.schema import CardJson, GameJson, LinkJson, ResultJson


def card_json(view: MatchView, *, is_own: bool) -> CardJson:
    names, chart = names_in(view, isolated), view.target.chart
    return CardJson(
        id=str(view.id),
        title=_title(view, names, is_own),
        summary=_summary(view),
        state=_state(view, names, is_own),
        yourTurn=is_own and view.awaits(view.seat),
        deadline=_deadline(view),
        isFromLobby=is_own and view.origin.is_paired,
        rows=view.rules.grid.rows,
        cols=view.rules.grid.cols,
        hits=cells_of(chart.struck),
        misses=cells_of(chart.misses),
    )


def game_json(view: MatchView, *, is_own: bool) -> GameJson:
    names, is_over = names_in(view, isolated), view.status.is_over
    your_turn = is_own and view.status is Status.LIVE and view.awaits(view.seat)
    news = shots_told(view, shooter_names(view, names), view.seat if is_own else None)
    replacement_id = replacement_of(view) if is_own else None
    harder = harder_opponent(view) if is_own else None
    # A game from a league of duels has outlived its league, and is an ordinary duel.
    is_in_tournament = is_own and view.kind in (KNOCKOUT, RACE)
    grid_titles = [target_title(), own_title()]
    if not is_own:
        grid_titles = [_("{player}'s grid", player=names[seat]) for seat in (other_seat(view.seat), view.seat)]
    return GameJson(
        kind="game",
        id=str(view.id),
        version=view.version,
        stamp=view.stamp,
        status=view.status.value,
        seat=view.seat,
        isOwn=is_own,
        title=_title(view, names, is_own),
        summary=_summary(view),
        state=_state(view, names, is_own),
        yourTurn=your_turn,
        deadline=_deadline(view),
        rules=rules_json(view.rules),
        target=board_json(view.target),
        own=board_json(view.boards[view.seat]) if view.has_fleet else None,
        gridTitles=grid_titles,
        volley=view.volley_size if your_turn else 1,
        news=news_json([*news, *what_to_do(view, names)] if is_own else news),
        notes=[*recording_notes(view, names), *(practice_notes(view) if is_own and not is_over else [])],
        result=_result(view, names, is_own) if is_over else None,
        actions=sorted(allowed_actions(view) if is_own else allowed_actions(view) & {Action.REVIEW}),
        neverBegan=is_over and view.kind.two_players and not view.has_shots,
        isOpenChallenge=view.seats[1].is_open,
        isRematchOffered=False,
        harder=_("Try the {opponent}", opponent=opponent_name(harder)) if harder else None,
        tournamentId=str(view.tournament_id) if is_in_tournament else None,
        replacement=LinkJson(label=translate(RIVAL_LEFT), path=f"game/{replacement_id}") if replacement_id else None,
        tally=None,
        profiles=_profiles(view, names),
        resignWarning=resigning_costs(view) if is_own and not is_over else None,
        commitment=view.commitment,
        proof=view.proof,
    )


def _result(view: MatchView, names: Sequence[str], is_own: bool) -> ResultJson:
    result = own_result(view, names) if is_own else public_result(view, names)
    if view.seats[RECORDED_SEAT].recording:  # On a phone, the heading that says so has scrolled away by now.
        rival = recording_name(names[RECORDED_SEAT])
        result["lines"].insert(0, _("{game}: {rules}", game=rival, rules=game_terms(view)))
    return result


def _profiles(view: MatchView, names: Sequence[str]) -> list[LinkJson]:
    """Only strangers': a friend's would give away their alias. A recording's waits until the duel is over."""
    links = []
    for name, seat in zip(names, view.seats, strict=True):
        person = seat.shooter if view.status.is_over else seat.person
        if person is None or not person.handle:
            continue
        if person.kind is PlayerKind.BOT:
            links.append(LinkJson(label=name, path=f"bots/{person.handle}"))
        elif view.from_lobby and person.is_stranger:
            links.append(LinkJson(label=name, path=f"profile/{person.handle}"))
    return links


def _title(view: MatchView, names: Sequence[str], is_own: bool) -> str:
    if view.kind is LADDER:
        return _("Ladder board of {bot}", bot=names[0])
    if not is_own:
        rival = names[1] if view.kind.two_players and not view.kind.recorded else game_name(view, names[1])
        return _("{first} against {second}", first=names[0], second=rival)
    return _("Your challenge") if view.seats[1].is_open else game_name(view, names[other_seat(view.seat)])


def _summary(view: MatchView) -> str:
    """The time is among the terms until the game has a clock of its own to show."""
    return duel_terms(view) if view.status is Status.CHALLENGE else game_terms(view)


def _deadline(view: MatchView) -> int | None:
    return None if view.status.is_over else view.deadline


def _state(view: MatchView, names: Sequence[str], is_own: bool) -> str:
    if view.status.is_over:
        return unseen_ending_line(view, names) if is_own and view.kind.two_players else ""
    if not is_own:
        return _("Waiting for {player}", player=listed(names[seat] for seat in sorted(view.awaited)))
    rival = other_seat(view.seat)
    if not view.awaits(view.seat):
        is_open = view.seats[rival].is_open
        if view.still_placing:
            return _("Placing ships")
        if view.status is Status.LIVE:
            return _("Their turn")  # The title names them, and a name would not fit beside the clock.
        return _("Waiting for an opponent") if is_open else _("Waiting for {player}", player=names[rival])
    if view.status is Status.CHALLENGE:
        return _("{player} challenges you", player=names[rival])
    return _("Place your fleet") if view.status is Status.PLACING else _("Your turn")
