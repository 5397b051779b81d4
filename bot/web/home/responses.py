"""What the home page shows besides live games."""

from bot.game.board.fleet import MAX_SHIPS, NAMED_FLEETS
from bot.game.board.rules import MAX_SIDE, Opponent, Turns
from bot.i18n.formats import date, listed, percent, whole
from bot.i18n.messages import _, pgettext
from bot.render.core.words import fleet_name, opponent_title
from bot.service.standings.leaderboards import Stats
from bot.web.core.replies import Json
from bot.web.play.board_responses import figure
from db.play.records import FinishedGame

NO_FIGURE = "–"


def record_json(stats: Stats, puzzle_rating: int | None) -> list[Json]:
    totals = stats.overall
    return [
        figure(_("Wins"), whole(totals.wins)),
        figure(_("Losses"), whole(totals.losses)),
        figure(_("Accuracy"), percent(totals.hits / totals.guesses) if totals.guesses else NO_FIGURE),
        figure(_("Fewest guesses"), whole(totals.best) if totals.best else NO_FIGURE),
        figure(_("Daily streak"), whole(stats.daily_streak)),
        figure(_("Puzzle rating"), NO_FIGURE if puzzle_rating is None else str(puzzle_rating)),
    ]


def finished_json(game: FinishedGame) -> Json:
    return {
        "id": str(game.id),
        "title": opponent_title(game.opponent),
        "date": date(game.ended_at),
        "won": bool(game.won),
    }


def form_json() -> Json:
    """The choices for a new game."""
    opponents = {
        # Translators: five buttons that share one line of a phone.
        Opponent.EASY: pgettext("level", "Easy"),
        Opponent.NORMAL: pgettext("level", "Normal"),
        Opponent.HARD: pgettext("level", "Hard"),
        Opponent.EXPERT: pgettext("level", "Expert"),
        Opponent.SOLO: pgettext("level", "Solo"),
    }
    tactics = {
        Opponent.EASY: _("The computer fires at random."),
        Opponent.NORMAL: _("The computer follows up its hits."),
        Opponent.HARD: _("The computer searches in a pattern."),
        Opponent.EXPERT: _("The computer learns your habits."),
        Opponent.SOLO: _("Nobody fires back."),
    }
    turns = {
        Turns.ALTERNATE: _("One shot each"),
        Turns.STREAK: _("Streak: a hit earns another shot"),
        Turns.SALVO: _("Salvo: one shot per surviving ship"),
    }
    fleets = {spec: f"{fleet_name(fleet)} ({listed(map(str, fleet.lengths))})" for spec, fleet in NAMED_FLEETS.items()}
    return {
        "opponents": [_choice(level, name) | {"detail": tactics[level]} for level, name in opponents.items()],
        "turns": [_choice(*entry) for entry in turns.items()],
        "fleets": [_choice(*entry) for entry in fleets.items()],
        "maxSide": MAX_SIDE,
        "maxShips": MAX_SHIPS,
    }


def _choice(value: str, label: str) -> Json:
    return {"value": str(value), "label": label}
