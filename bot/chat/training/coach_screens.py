"""Hints, reviews and replays as messages."""

from math import ceil

from bot.chat.board.grids import bold, small
from bot.chat.board.keypad import firing_keys
from bot.chat.board.screens import title_line
from bot.chat.core.screen import Attachment, Button, Screen, code_block, custom_id, page_buttons
from bot.chat.training.puzzle_screens import retry_button
from bot.game.match.view import MatchView
from bot.game.parsing.coordinates import cell_name
from bot.i18n.formats import listed
from bot.i18n.messages import _, translate
from bot.render.core.words import cell_in_full, opponent_name
from bot.render.training.coaching import HEAT_MARKS_MEAN, NOW_HINTED, heat_grid, hint_lines, review_lines, review_table
from bot.service.training.coach import Hint, Reviewed

SHOTS_PER_PAGE = 50


def hint_screen(hint: Hint, picture: Attachment | None) -> Screen:
    """It takes the place of a private board, and has the keys to fire from it."""
    view, advice = hint.snapshot.view, hint.advice
    blocks = [title_line(view), small(translate(NOW_HINTED))]
    if picture is None:
        blocks += [code_block(heat_grid(view.target.chart, advice)), small(translate(HEAT_MARKS_MEAN))]
    blocks += hint_lines(view.rules, advice, name_cell=cell_in_full)
    back = Button(_("Back to the board"), custom_id("fleet", view.id))
    rows = [*firing_keys(view).first(shortcuts=advice.cells), [back]]
    return Screen(blocks, rows, in_place=True, attachment=picture)


def review_screen(reviewed: Reviewed, page: int, picture: Attachment | None, *, in_place: bool = False) -> Screen:
    view, shots = reviewed.snapshot.view, reviewed.review.shots
    title, *summary = review_lines(view, reviewed.review, name_cell=cell_name)
    table = review_table(view.rules, shots[(page - 1) * SHOTS_PER_PAGE : page * SHOTS_PER_PAGE])
    rows = page_buttons(page, ceil(len(shots) / SHOTS_PER_PAGE), "review", view.id)
    if reviewed.review.costliest:
        rows.append([retry_button(view.id)])
    return Screen([bold(title), *summary, code_block(table)], rows, in_place=in_place, attachment=picture)


def replay_screen(view: MatchView, animation: Attachment) -> Screen:
    title = _("Replay: {game}", game=listed([opponent_name(view.opponent), str(view.rules.grid)]))
    return Screen([bold(title)], attachment=animation)
