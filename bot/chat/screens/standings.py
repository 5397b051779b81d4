"""Leaderboards and personal records as messages. Lists, not tables: names do not belong in code blocks."""

from bot.chat.screen import Screen, page_buttons, plain_name
from bot.game.rules import Opponent
from bot.render.words import accuracy, count, guesses, opponent_name
from bot.service.periods import Period
from bot.service.scoring import RATED_DUELS_PER_PAIR_AND_DAY, shown_rating
from bot.service.standings import ANYONE, PAGE_SIZE, Leaderboard, Question, Ranked, Stats, Totals, View

_TITLES = {View.WINS: "wins", View.SHOTS: "fewest guesses", View.RATING: "rating", View.DAILY: "daily puzzle"}
_PERIODS = {Period.ALL: "all time", Period.MONTH: "this month", Period.WEEK: "this week", Period.DAY: "today"}
_SMALL_PRINT = {
    View.WINS: "Ties go to fewer losses, then to whoever got there first.",
    View.SHOTS: "Unhinted wins on the standard board, alone or against the computer. Ties go to whoever was first.",
    View.RATING: f"From duels on the standard board, up to {RATED_DUELS_PER_PAIR_AND_DAY} a day for each pair. "
    "Ties go to whoever got there first.",
    View.DAILY: "Most puzzles solved, then fewest guesses. Ties go to whoever got there first.",
}


def leaderboard_screen(leaderboard: Leaderboard) -> Screen:
    question, page = leaderboard
    pages = -(-page.players // PAGE_SIZE)
    own = f"You: place {page.own.place} of {page.players}, {_result(question, page.own.totals)}" if page.own else ""
    blocks = [
        _title(question),
        *([_line(question, row) for row in page.rows] or ["Nobody is on this leaderboard yet."]),
        own or "You are not on it yet.",
        "-# " + (f"Page {page.number} of {pages}. " if pages > 1 else "") + _SMALL_PRINT[question.view],
    ]
    return Screen(blocks, page_buttons(page.number, pages, "ranks", *question), in_place=True)


def stats_screen(name: str, stats: Stats, in_server: bool) -> Screen:
    overall = stats.overall
    blocks = [f"**{plain_name(name)}**, {'in this server' if in_server else 'everywhere'}"]
    blocks.append(_record(overall) if stats.by_opponent else "No finished games yet.")
    blocks.append(f"Best game: {guesses(overall.best) if overall.best else 'none yet on the standard board'}")
    blocks.append(f"Streak: {count(overall.streak, 'win')} in a row, {count(stats.daily_streak, 'daily puzzle')}")
    if in_server:
        rated = stats.by_rating
        blocks.append(f"Rank this season: {f'{stats.by_wins.place} by wins' if stats.by_wins else 'none yet'}")
        blocks.append(
            f"Rating: {f'{shown_rating(rated.totals)}, rank {rated.place}' if rated else 'no rated duel yet'}"
        )
    played = [opponent for opponent in Opponent if opponent in stats.by_opponent]
    return Screen(
        blocks + [f"- {opponent_name(each).capitalize()}: {_record(stats.by_opponent[each])}" for each in played]
    )


def _title(question: Question) -> str:
    narrowed = "" if question.opponent == ANYONE else f", {opponent_name(question.opponent)}"
    when = _PERIODS[question.period or Period.ALL]
    return f"**Leaderboard: {_TITLES[question.view]}{narrowed}** (season {question.season}, {when})"


def _line(question: Question, row: Ranked) -> str:
    return f"`{row.place:2}` **{plain_name(row.name)}**: {_result(question, row.totals)}"


def _result(question: Question, totals: Totals) -> str:
    match question.view:
        case View.WINS:
            return _record(totals)
        case View.SHOTS:
            return guesses(totals.best or 0)
        case View.RATING:
            return f"{shown_rating(totals)} after {count(totals.duels, 'duel')}"
        case View.DAILY if question.period is Period.DAY:
            return guesses(totals.winning_guesses)
        case View.DAILY:
            return f"{totals.wins} solved, {totals.winning_guesses / totals.wins:.1f} guesses on average"


def _record(totals: Totals) -> str:
    losses = count(totals.losses, "loss", "losses")
    return f"{count(totals.wins, 'win')}, {losses}, {accuracy(totals.hits, totals.guesses)}"
