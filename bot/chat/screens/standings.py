"""Leaderboards and personal records as messages. Lists, not tables: names do not belong in code blocks."""

from bot.chat.screen import Button, Screen, custom_id, plain_name
from bot.game.rules import Opponent
from bot.render.words import accuracy, count, opponent_name
from bot.service.standings import PAGE_SIZE, Page, Ranked, Stats, Totals


def leaderboard_screen(page: Page) -> Screen:
    pages = max(1, -(-page.players // PAGE_SIZE))
    blocks = ["**Leaderboard**", *(map(_line, page.rows) if page.rows else ["No game has been finished here yet."])]
    screen = Screen(blocks, in_place=True)
    if pages > 1:
        blocks.append(f"-# Page {page.number} of {pages}")
        screen.rows.append([
            Button("Previous", custom_id("ranks", page.number - 1), disabled=page.number == 1),
            Button("Next", custom_id("ranks", page.number + 1), disabled=page.number == pages),
        ])  # fmt: skip
    return screen


def stats_screen(name: str, stats: Stats, in_server: bool) -> Screen:
    blocks = [f"**{plain_name(name)}**, {'in this server' if in_server else 'everywhere'}"]
    if not stats.by_opponent:
        return Screen([*blocks, "No finished games yet."])
    blocks.append(_record(stats.overall))
    played = [opponent for opponent in Opponent if opponent in stats.by_opponent]
    blocks += [f"- {opponent_name(o).capitalize()}: {_record(stats.by_opponent[o])}" for o in played]
    return Screen(blocks)


def _line(row: Ranked) -> str:
    return f"`{row.place:2}` **{plain_name(row.name)}**: {_record(row.totals)}"


def _record(totals: Totals) -> str:
    losses = count(totals.losses, "loss", "losses")
    return f"{count(totals.wins, 'win')}, {losses}, {accuracy(totals.hits, totals.guesses)}"
