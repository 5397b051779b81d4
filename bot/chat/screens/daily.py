"""The daily puzzle's result as messages."""

from bot.chat.screen import Screen, plain_name
from bot.game.view import History, MatchView
from bot.render.daily import daily_summary, emoji_line
from bot.service.daily import DailyResult


def result_lines(view: MatchView, result: DailyResult) -> list[str]:
    return [f"**{daily_summary(view, result)}**", f"Next puzzle: <t:{result.next_at}:R>."]


def shared_puzzle(history: History, result: DailyResult) -> Screen:
    name = plain_name(history.view.seats[0].name)
    return Screen([f"**{name}**", daily_summary(history.view, result), emoji_line(history)], private=False)
