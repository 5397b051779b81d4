"""A game as its player sees it, own ships included."""

from collections.abc import Sequence
from dataclasses import replace

from discord import ButtonStyle

from bot.chat.board.grids import bold, small
from bot.chat.board.keypad import after_game_buttons, firing_keys, own_aim, private_duel_buttons, row_keypad
from bot.chat.board.keys import KEY_ROWS
from bot.chat.board.layout import NO_EXTRAS, PRIVATELY, Extras, Posting, laid_out
from bot.chat.core.names import plain_name
from bot.chat.core.screen import Attachment, Button, Row, Screen, code_block, custom_id
from bot.game.board.aiming import example_volley
from bot.game.match.states import Outcome, Status, among_strangers, other_seat
from bot.game.match.view import MatchView
from bot.i18n.messages import _, ngettext, translate
from bot.render.core.emoji import emoji_legend, fits_in_emoji
from bot.render.core.grid import MARKS_MEAN, board_grid
from bot.render.core.news import News, NewsKind
from bot.render.core.titles import game_title, names_in
from bot.render.core.words import cell_in_full, score_line
from bot.render.lobby import tally_lines
from bot.render.play.report import Report, aim_lines, latest_news, own_notes, player_sections
from bot.service.core.actor import Snapshot, Style
from bot.service.lobby.shared_hunts import Tally

FIRE_COMMAND = "/fire target:"


def board_screen(
    snapshot: Snapshot, picture: Attachment | None = None, extras: Extras = NO_EXTRAS, posting: Posting = PRIVATELY
) -> Screen:
    """`picture` is needed for that style."""
    view, style = snapshot.view, snapshot.style
    report, before, after = own_report(view), _legend(view, style), []
    if not view.recent and not view.status.is_over:  # A first screen leads with the grid and what to press.
        report, before, after = report._replace(notes=[]), [], [*before, *map(small, report.notes)]
    blocks = [
        *extras.heading,
        title_line(view),
        *before,
        *laid_out(report, style, own_aim(view)),
        *extras.lines,
        *after,
    ]
    fires_here = view.status is Status.LIVE and view.awaits(view.seat) and not view.public
    if view.kind.two_players and not fires_here:
        rows = private_duel_buttons(view, extras.controls)
    else:
        rows = board_buttons(view, KEY_ROWS - len(extras.rows), extras.controls)
    return Screen(blocks, [*rows, *extras.rows], attachment=picture, **posting._asdict())


def own_report(view: MatchView) -> Report:
    # While a salvo is being aimed, the aim takes the room of the last one's news.
    aiming = aim_lines(view) if own_aim(view) else []
    news = aiming or latest_news(view, rival_name(view), name_cell=cell_in_full, brief=True)
    fires_elsewhere = view.kind.two_players and (view.public or not view.awaits(view.seat))
    if view.status is Status.LIVE and not (aiming or fires_elsewhere):
        news += how_to_fire(view)
    return Report(news, player_sections(view), own_notes(view))


def how_to_fire(view: MatchView) -> list[News]:
    """In full before the first shot. After it only a salvo needs a word, since its size changes."""
    size = view.volley_size
    salvo = ngettext("Tap {count} cell to fire.", "Tap {count} cells to fire.", size)
    if view.recent:
        return [News(salvo, NewsKind.PROMPT)] if size > 1 else []
    if size > 1:
        tap = salvo
    elif firing_keys(view).all_fit():
        tap = _("Tap a cell to fire.")
    else:
        tap = _("Tap a row, then a cell, to fire.")
    example = example_volley(view.boards[other_seat(view.turn)].chart, size)
    return [News(tap, NewsKind.PROMPT), News(_("Or type `{command}`", command=FIRE_COMMAND + example), NewsKind.PROMPT)]


def board_buttons(view: MatchView, room: int = KEY_ROWS, more: Sequence[Button] = ()) -> list[Row]:
    return after_game_buttons(view) if view.status.is_over else row_keypad(view, room, more)


def rival_name(view: MatchView) -> str:
    return names_in(view, plain_name)[other_seat(view.seat)]


def title_line(view: MatchView) -> str:
    """A game with one try is named in bold, since a shot there by mistake cannot be made good."""
    title = game_title(view, rival_name(view))
    return bold(title) if view.kind.one_try else small(title)


def _legend(view: MatchView, style: Style) -> list[str]:
    if style is Style.EMOJI and fits_in_emoji(view.rules):
        return [small(emoji_legend())]
    if style is Style.PICTURE or view.recent or view.status.is_over:
        return []
    return [small(translate(MARKS_MEAN))]


def after_the_last_game() -> Extras:
    return Extras(heading=[_("You have no live game in this channel. Your last game ended like this:")])


def shared_result(view: MatchView, tally: Tally | None) -> Screen:
    """With a `tally`, others can play against it."""
    if view.from_lobby:  # The rival's usual alias would lead to this game, and so to the player's own.
        view = replace(view, seats=among_strangers(view.seats, view.seat, in_game=view.id))
    player = bold(plain_name(view.seats[view.seat].name))
    if view.outcome is Outcome.WON:
        outcome = _("{player} won in Battleship: {score}", player=player, score=score_line(view))
    elif view.outcome is Outcome.LOST:
        outcome = _("{player} lost in Battleship: {score}", player=player, score=score_line(view))
    else:
        outcome = _("{player} played Battleship: {score}", player=player, score=score_line(view))
    blocks = [outcome, small(game_title(view, rival_name(view))), code_block(board_grid(view.target))]
    return with_tally(Screen(blocks, private=False), view, tally)


def with_tally(shared: Screen, view: MatchView, tally: Tally | None) -> Screen:
    if tally is None:
        return shared
    play = Button(_("Play against this game"), custom_id("play-against", view.id, view.seat), ButtonStyle.primary)
    return replace(shared, blocks=[*shared.blocks, *tally_lines(tally, plain_name)], rows=[[play], *shared.rows])
