"""A duel's one public message, and the buttons and lines of a player's private view."""

from discord import ButtonStyle

from bot.chat.screen import Button, Row, Screen, custom_id, plain_name
from bot.chat.screens.board import board_buttons, report_blocks
from bot.chat.screens.keypad import after_game_buttons, shuffle_button
from bot.game.states import Seat, Status
from bot.game.view import MatchView
from bot.render.duel import duel_report
from bot.render.report import aim_lines


def duel_screen(seen: MatchView, *, tapped: bool = False) -> Screen:
    view = seen.for_spectators()
    report = duel_report(view, [plain_name(seat.name) for seat in view.seats])
    blocks = report_blocks(report, view.boards[1 - view.turn] if tapped else None)
    rows: list[Row]
    if view.status is Status.CHALLENGE:
        invited = f"<@{view.seats[1].player_id}>, the challenge" if view.seats[1].player_id else "The challenge"
        blocks.append(f"{invited} expires {_when(view)}. The challenger can withdraw with Decline.")
        accept = Button("Accept", custom_id("accept", view.id), ButtonStyle.success)
        rows = [[accept, Button("Decline", custom_id("decline", view.id))]]
    elif view.status is Status.PLACING:
        blocks.append(
            f"See and shuffle your ships with My fleet, or use `/place`. Then press Ready: time runs out {_when(view)}."
        )
        leave = Button("Resign", custom_id("quit", view.id))
        rows = [[_ready(view), Button("My fleet", custom_id("fleet", view.id)), leave]]
    else:
        rows = board_buttons(view)
        if view.status is Status.LIVE:
            blocks += [*aim_lines(view), _whose_turn(view)]
    return Screen(blocks, rows, private=False)


def awaited_player(view: MatchView) -> int | None:
    return {Status.CHALLENGE: view.seats[1], Status.LIVE: view.seats[view.turn]}.get(view.status, Seat()).player_id


def reminder(view: MatchView) -> Screen:
    text = (
        f"<@{awaited_player(view)}>, it is your turn in Battleship, and you forfeit {_when(view)}. `/board` shows it."
    )
    return Screen([text], private=False, mention=awaited_player(view))


def private_lines(view: MatchView) -> list[str]:
    if view.status is Status.PLACING:
        return ["You are ready." if view.seats[view.seat].ready else f"Press Ready: time runs out {_when(view)}."]
    return [_whose_turn(view)] if view.status is Status.LIVE else []


def private_buttons(view: MatchView) -> list[Row]:
    if view.status.is_over:
        return after_game_buttons(view)
    placing = [shuffle_button(view), _ready(view)] if view.status is Status.PLACING else []
    return [[*placing, Button("Post the board", custom_id("post", view.id))]]


def _ready(view: MatchView) -> Button:
    return Button("Ready", custom_id("ready", view.id), ButtonStyle.success)


def _whose_turn(view: MatchView) -> str:
    shots = f" {view.volley_size} shots" if view.volley_size > 1 else ""
    rival = plain_name(view.seats[1 - view.turn].name)
    return f"<@{awaited_player(view)}>'s turn to fire{shots} at {rival}'s grid. Time runs out {_when(view)}."


def _when(view: MatchView) -> str:
    return f"<t:{view.deadline}:R>"
