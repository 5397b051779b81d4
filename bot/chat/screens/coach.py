"""Hints and reviews as messages."""

from bot.chat.screen import Attachment, Screen, code_block, page_buttons
from bot.render.coaching import HEAT_LEGEND, HINT_COST, heat_grid, hint_lines, review_lines, review_table
from bot.service.coach import Hint, Reviewed

SHOTS_PER_PAGE = 50


def hint_screen(hint: Hint, picture: Attachment | None) -> Screen:
    view = hint.snapshot.view
    heat = [] if picture else [code_block(heat_grid(view.target.chart, hint.advice)), f"-# {HEAT_LEGEND}"]
    return Screen([*hint_lines(view.rules, hint.advice), *heat, f"-# {HINT_COST}"], attachment=picture)


def review_screen(reviewed: Reviewed, page: int, picture: Attachment | None) -> Screen:
    view, shots = reviewed.snapshot.view, reviewed.review.shots
    title, *summary = review_lines(view, reviewed.review)
    table = review_table(view.rules, shots[(page - 1) * SHOTS_PER_PAGE : page * SHOTS_PER_PAGE])
    pages = -(-len(shots) // SHOTS_PER_PAGE)
    return Screen(
        [f"**{title}**", *summary, code_block(table)], page_buttons(page, pages, "review", view.id), attachment=picture
    )
