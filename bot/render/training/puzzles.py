"""A puzzle and its answer, in words."""

from bot.ai.puzzles.solution import Solution
from bot.ai.puzzles.ways import Ways, wounded_ships
from bot.game.board.chart import Chart
from bot.game.board.grid import Cell, Mask, cells_of
from bot.game.board.rules import Rules
from bot.game.board.ship_names import ship_name
from bot.game.parsing.coordinates import cell_name
from bot.game.training.puzzles import MARGIN, Solver, Theme
from bot.i18n.formats import Sentences, listed, percent
from bot.i18n.messages import Message, _, ngettext, translate
from bot.render.core.words import SHIPS_LISTED_BY_NAME, fleet_state, ship_with_length
from bot.service.training.puzzles import Puzzle, Verdict
from bot.service.training.retries import Retry

MOST_CELLS_LISTED = 6

_THEMES = {
    Theme.WOUNDED: Message("Puzzle: finish the wounded ship"),
    Theme.LAST_SHIP: Message("Puzzle: find the last ship"),
    Theme.TOUCHING: Message("Puzzle: tell touching ships apart"),
}


def theme_title(theme: Theme) -> str:
    return translate(_THEMES[theme])


def question() -> str:
    return _("Where is the best shot? Pick the cell likeliest to hold a ship.")


def rules_line() -> str:
    return _(
        "It leads by at least {margin} percentage points. Any cell tied with it is right too. Only one try counts, "
        "and giving up is a miss.",
        margin=round(100 * MARGIN),
    )


def giving_up_question() -> str:
    return _("Give up this puzzle? That counts as a miss, and lowers your puzzle rating.")


def text_legend() -> str:
    return _("`%` miss, `X` sunk, `[X]` hit but still afloat")


def ratings_line(puzzle: Puzzle) -> str:
    own = round(puzzle.solver.rating.points)
    return _("This puzzle is rated {difficulty}. You are rated {rating}.", difficulty=puzzle.rating, rating=own)


def ship_lines(chart: Chart) -> list[str]:
    """A grid does not show which ship each hit named, and the answer depends on it."""
    rules, wounded = chart.rules, wounded_ships(chart)
    lines = [
        # Translators: such as "Destroyer (3): hit at C4, C5". The number is the ship's length.
        _("{ship}: hit at {cells}", ship=ship_with_length(rules.fleet, ship), cells=_cells(rules, chart.hits[ship]))
        for ship in wounded[:SHIPS_LISTED_BY_NAME]
    ]
    if len(chart.afloat) > SHIPS_LISTED_BY_NAME:
        return [*lines, fleet_state(chart)]
    if unfound := [ship_with_length(rules.fleet, ship) for ship in chart.afloat if ship not in wounded]:
        lines.append(_("Not found yet: {ships}", ships=listed(unfound)))
    return lines


def outcome_line(rules: Rules, solution: Solution, cell: Cell | None) -> str:
    if cell is not None and cell in solution.best:
        return _("Right! {cell} is a best shot.", cell=cell_name(rules, cell))
    best = listed((cell_name(rules, best) for best in solution.best[:MOST_CELLS_LISTED]), "or")
    if cell is None:
        return _("The best shot is {best}.", best=best)
    return _("Not {cell}. The best shot is {best}.", cell=cell_name(rules, cell), best=best)


def reason_lines(rules: Rules, solution: Solution, cell: Cell | None) -> list[str]:
    """The best shot against the player's, or against the next best if they found it."""
    best = cell if cell is not None and cell in solution.best else solution.best[0]
    wrong = None if cell == best else cell
    lines = [_ways_sentences(rules, solution, solution.ways, best, wrong)] if solution.ways else []
    chance = percent(solution.chances[best])
    if wrong is None:
        rival = percent(solution.next_chance)
        lines.append(_("Chance of a hit: {chance}, against {rival} for the next best.", chance=chance, rival=rival))
    else:
        rival = percent(solution.chances[wrong])
        lines.append(_("Chance of a hit: {chance}, against {rival} for yours.", chance=chance, rival=rival))
    if not solution.exact:
        lines.append(_("There are too many layouts to count here, so the chances are estimates."))
    return lines


def change_line(verdict: Verdict) -> str:
    rating = round(verdict.puzzle.solver.rating.points)
    if verdict.repeated:
        return _("You had answered this one, and only that try counts. You are rated {rating}.", rating=rating)
    return _("Your rating: {rating} ({change})", rating=rating, change=f"{verdict.change:+}")


def record_line(solver: Solver) -> str:
    rating = round(solver.rating.points)
    return _(
        "Puzzle rating: {rating}, with {solved} of {tries} solved",
        rating=rating,
        solved=solver.solved,
        tries=solver.tries,
    )


def retry_title(retry: Retry) -> str:
    # Translators: a title. The player tries again one of the costliest shots of a finished game.
    return _("Retry {number} of {total}: shot {shot}", number=retry.number, total=retry.out_of, shot=retry.shot.number)


def retry_note(retry: Retry) -> str:
    fired_at = cell_name(retry.chart.rules, retry.shot.cell)
    return _("In the game you fired at {cell}. This puzzle is unrated.", cell=fired_at)


def _cells(rules: Rules, mask: Mask) -> str:
    return listed(cell_name(rules, cell) for cell in cells_of(mask))


def _ways_sentences(rules: Rules, solution: Solution, ways: Ways, best: Cell, wrong: Cell | None) -> str:
    ship, *others = (ship_name(rules.fleet, ship) for ship in ways.ships)
    values = {"total": ways.total, "ship": ship, "cell": cell_name(rules, best)}
    if others:
        count = ngettext(
            "{count} of the {total} ways the {ship} and the {other} can lie crosses {cell}.",
            "{count} of the {total} ways the {ship} and the {other} can lie cross {cell}.",
            ways.crossing[best],
            other=others[0],
            **values,
        )
    else:
        count = ngettext(
            "{count} of the {total} ways the {ship} can lie crosses {cell}.",
            "{count} of the {total} ways the {ship} can lie cross {cell}.",
            ways.crossing[best],
            **values,
        )
    if wrong is not None:
        # Translators: follows "14 of the 20 ways the Destroyer can lie cross C4."
        return translate(Sentences(count, _("Yours crosses {number}.", number=ways.crossing[wrong])))
    next_most = max((crossing for cell, crossing in enumerate(ways.crossing) if cell not in solution.best), default=0)
    return translate(Sentences(count, _("The next best crosses {number}.", number=next_most)))
