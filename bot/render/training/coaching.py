"""Hints, reviews and placing, in words."""

from bisect import bisect_right

from rich.cells import set_cell_size

from bot.ai.coach.advice import Advice, Review, ReviewedShot
from bot.game.board.chart import Chart
from bot.game.board.grid import cells_of, mask_of
from bot.game.board.rules import Rules
from bot.game.board.ship_names import ship_name
from bot.game.match.view import MatchView
from bot.game.parsing.coordinates import cell_in_words, cell_name
from bot.game.placing.layout import format_layout
from bot.i18n.formats import decimal, listed, percent, signed
from bot.i18n.messages import Message, Translatable, _
from bot.render.core.grid import draw_grid
from bot.render.core.words import SHIPS_LISTED_BY_NAME, CellNamer, guesses, opponent_name

HEAT_MARKS = "-+#@"  # Digits would run into the row numbers.
HEAT_MARKS_MEAN = Message("From least to most likely: `{marks}`. A dot cannot hold a ship.", marks=" ".join(HEAT_MARKS))
NOW_HINTED = Message("This game is now marked as hinted, and sets no records.")
CELLS_ADVISED_IN_WORDS = 5


def hint_lines(rules: Rules, advice: Advice, *, name_cell: CellNamer = cell_in_words) -> list[str]:
    if len(advice.cells) > CELLS_ADVISED_IN_WORDS:
        hits = sum(advice.chances[cell] for cell in advice.cells)
        lines = [_("Best volley: expect about {hits} hits.", hits=decimal(hits))]
    else:
        lines = [_best_shot(name_cell(rules, cell), advice.chances[cell]) for cell in advice.cells]
    if len(advice.cells) > 1:
        lines.append(f"`{' '.join(cell_name(rules, cell) for cell in advice.cells)}`")
    return lines


def heat_grid(chart: Chart, advice: Advice) -> str:
    coldest, hottest = min(filter(None, advice.chances), default=0), max(advice.chances)
    steps = [coldest + (hottest - coldest) * step / len(HEAT_MARKS) for step in range(1, len(HEAT_MARKS))]
    marks = [HEAT_MARKS[bisect_right(steps, chance)] if chance else "." for chance in advice.chances]
    for mark, mask in (("%", chart.water), ("X", chart.struck)):
        for cell in cells_of(mask):
            marks[cell] = mark
    return draw_grid(chart.rules, marks, mask_of(advice.cells))


def review_lines(view: MatchView, review: Review, *, name_cell: CellNamer = cell_in_words) -> list[str]:
    """The first line is the title."""
    game = listed([opponent_name(view.opponent), str(view.rules.grid), guesses(len(review.shots))])
    lines = [
        _("Review: {game}", game=game),
        _("Skill: {skill} out of 100", skill=decimal(review.skill, places=0))
        if review.shows_skill
        else _("Too few shots to grade your skill."),
        _("Luck: {luck} hits against expectation", luck=signed(review.luck)),
        _("Costliest shots:") if review.costliest else _("No shot had a better alternative."),
    ]
    return lines + [f"- {_mistake(view.rules, shot, name_cell)}" for shot in review.costliest]


def _tight_percent(chance: float) -> str:
    """Some languages put a space before the sign, and a table's column has no room for it."""
    return "".join(percent(chance).split())


def review_table(rules: Rules, shots: tuple[ReviewedShot, ...]) -> str:
    # Translators: two headings of a table of shots, the player's and the best ones. At most 11 characters each.
    lines = [f"  # {set_cell_size(_('Yours'), 11)} {_('Best')}"]
    for shot in shots:
        yours = f"{cell_name(rules, shot.cell):3} {'X' if shot.hit else '%'} {_tight_percent(shot.chance):>4}"
        best = f"{cell_name(rules, shot.best_cell):3} {_tight_percent(shot.best_chance):>4}"
        lines.append(f"{shot.number:3} {yours}  {best}")
    return "\n".join(lines)


def placing_help(view: MatchView, command: str) -> list[str]:
    fleet = view.rules.fleet
    names: list[str | Translatable] = [ship_name(fleet, ship) for ship in range(len(fleet))]
    if len(fleet) > SHIPS_LISTED_BY_NAME:
        names = [names[0], "…", names[-1]]
    lengths = listed(map(str, fleet.lengths))
    return [
        # Translators: the letters h and v are typed, and stay as they are.
        _("To place your fleet, give each ship's top or left cell, then h (horizontal) or v (vertical)."),
        _("In this order: {ships}. Their lengths: {lengths}.", ships=listed(names), lengths=lengths),
        layout_line(view, command),
    ]


def layout_line(view: MatchView, command: str) -> str:
    """The player's layout as they would type it after `command`."""
    return _("Your layout now: `{layout}`", layout=command + format_layout(view.rules, view.boards[view.seat].ships))


def _best_shot(cell: str, chance: float) -> str:
    return _("Best shot: {cell}. Its chance of a hit is about {chance}.", cell=cell, chance=percent(chance))


def _mistake(rules: Rules, shot: ReviewedShot, name_cell: CellNamer) -> str:
    return _(
        "Shot {number}, {cell}, had {chance}. Better: {best_cell}, with {best_chance}.",
        number=shot.number,
        cell=name_cell(rules, shot.cell),
        chance=percent(shot.chance),
        best_cell=name_cell(rules, shot.best_cell),
        best_chance=percent(shot.best_chance),
    )
