"""A player's record, and their past games."""

from bot.game.training.puzzles import Solver
from bot.i18n.formats import date, percent, whole
from bot.i18n.messages import _
from bot.render.standings.history import past_result, past_rules, past_title
from bot.service.core.periods import DAY_S
from bot.service.standings.leaderboards import Stats
from bot.service.standings.profiles import Sort, has_rival_to_challenge
from bot.web.core.names import isolated
from bot.web.play.board_responses import figure
from bot.web.play.schema import FigureJson
from bot.web.standings.schema import PastGameJson
from db.play.records import PastGame

NO_FIGURE = "–"


def record_json(stats: Stats, solver: Solver) -> list[FigureJson]:
    totals = stats.overall
    return [
        figure(_("Wins"), whole(totals.wins + totals.practice_wins)),
        figure(_("Losses"), whole(totals.losses)),
        figure(_("Accuracy"), percent(totals.hits / totals.guesses) if totals.guesses else NO_FIGURE),
        figure(_("Fewest guesses"), whole(totals.best) if totals.best else NO_FIGURE),
        figure(_("Daily streak"), whole(stats.daily_streak)),
        figure(_("Puzzle rating"), str(round(solver.rating.points)) if solver.tries else NO_FIGURE),
    ]


def past_game_json(game: PastGame, *, is_own: bool) -> PastGameJson:
    """Somebody else's opens from their side."""
    opens_review = not is_own and game.guesses and game.opponent != Sort.PARTY
    return PastGameJson(
        path=f"review/{game.id}/{game.seat}" if opens_review else f"game/{game.id}",
        title=past_title(game, isolated),
        rules=past_rules(game),
        result=past_result(game),
        won=game.rank == 1,
        challengeFrom=str(game.id) if is_own and has_rival_to_challenge(game) else None,
        date=date(game.ended_at if game.day is None else game.day * DAY_S),
    )
