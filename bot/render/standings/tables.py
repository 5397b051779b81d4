"""A leaderboard's lines in words."""

from bot.game.match.states import Person
from bot.game.training.puzzles import TRIES_TO_BE_RANKED
from bot.i18n.formats import decimal, listed
from bot.i18n.messages import Message, _, ngettext
from bot.render.core.words import accuracy, guesses
from bot.render.standings.ratings import rating_text
from bot.service.core.periods import Period
from bot.service.standings.leaderboards import LeaderboardQuery, View
from bot.service.standings.ratings import RATED_DUELS_PER_PAIR_AND_DAY
from db.standings.records import Ranked, Totals

SMALL_PRINT = {
    View.WINS: Message("Wins with hints, on tiny or crowded boards, or given away are practice, and only break ties."),
    View.SHOTS: Message(
        "Unhinted wins on the standard board, alone or against the computer. Ties go to whoever was first."
    ),
    View.RATING: Message(
        "From duels on the standard board, up to {limit} a day for each pair. A rating with ? is still unsure.",
        limit=RATED_DUELS_PER_PAIR_AND_DAY,
    ),
    View.DAILY: Message("Most daily boards solved, then fewest guesses. Ties go to whoever got there first."),
    View.PUZZLES: Message("Players who have tried {number} puzzles or more.", number=TRIES_TO_BE_RANKED),
}

LOBBY_SMALL_PRINT = Message("From Find an opponent. A rating with ? is still unsure. Guests have none.")


def name_among_strangers(row: Ranked) -> str:
    return Person(row.player_id, row.name, handle=row.handle, shows_name=row.shows_name).as_a_stranger().name


def wins(totals: Totals) -> str:
    ranked = ngettext("{count} win", "{count} wins", totals.wins)
    if not totals.practice_wins:
        return ranked
    # Translators: {wins} is such as "3 wins", and {number} counts wins in practice games.
    return _("{wins} (+{number} practice)", wins=ranked, number=totals.practice_wins)


def record(totals: Totals) -> str:
    losses = ngettext("{count} loss", "{count} losses", totals.losses)
    return listed([wins(totals), losses, accuracy(totals.hits, totals.guesses)])


def result_in(query: LeaderboardQuery, totals: Totals) -> str:
    match query.view:
        case View.WINS:
            return record(totals)
        case View.SHOTS:
            return guesses(totals.best or 0)
        case View.RATING:
            rating = rating_text(totals)
            return ngettext("{rating} after {count} duel", "{rating} after {count} duels", totals.duels, rating=rating)
        case View.PUZZLES:
            rating, tries = str(totals.points), totals.tries
            return ngettext("{rating} after {count} puzzle", "{rating} after {count} puzzles", tries, rating=rating)
        case View.DAILY if query.period is Period.DAY:
            return guesses(totals.winning_guesses)
        case View.DAILY:
            average = decimal(totals.winning_guesses / totals.wins)
            return _("{solved} solved, {average} guesses on average", solved=totals.wins, average=average)
