"""A game as its player sees it, own ships included."""

from collections.abc import Sequence
from dataclasses import replace

from discord import ButtonStyle

from bot.chat.board.grids import bold, small
from bot.chat.board.keypad import after_game_buttons, firing_keys, own_aim, private_duel_buttons, row_keypad
from bot.chat.board.keys import KEY_ROWS
from bot.chat.board.layout import NO_EXTRAS, PRIVATELY, Extras, Posting, laid_out, opening_with_two_grids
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
from bot.render.play.report import Report, aim_lines, fairness_notes, latest_news, own_notes, player_sections
from bot.service.core.actor import Snapshot, Style
from bot.service.lobby.shared_hunts import Tally

FIRE_COMMAND = "/fire target:"
SHOTS_WITH_A_LEGEND = 5


def board_screen(
    snapshot: Snapshot, picture: Attachment | None = None, extras: Extras = NO_EXTRAS, posting: Posting = PRIVATELY
) -> Screen:
    """`picture` is needed for that style."""
    view, style = snapshot.view, snapshot.style
    blocks = [*extras.heading, title_line(view), *_legend(view, style), *_grids_and_news(view, style), *extras.lines]
    fires_here = view.status is Status.LIVE and view.awaits(view.seat) and not view.public
    if view.kind.two_players and not fires_here:
        rows = private_duel_buttons(view, extras.controls)
    else:
        rows = board_buttons(view, KEY_ROWS - len(extras.rows), extras.controls)
    return Screen(blocks, [*rows, *extras.rows], attachment=picture, **posting._asdict())


def _grids_and_news(view: MatchView, style: Style) -> list[str]:
    report, aim = own_report(view), own_aim(view)
    is_opening = _takes_a_shot(view) and not view.recent
    if is_opening and _own_grid_can_wait(view, style):
        notes = [*report.notes, _("Your ships are placed. Your own grid comes with the first shot.")]
        return laid_out(report._replace(sections=report.sections[:1], notes=notes), style, aim)
    if is_opening and view.has_fleet and style is not Style.PICTURE and not aim:
        return opening_with_two_grids(report, style, _what_to_tap(view, brief=True))
    return laid_out(report, style, aim)


def _own_grid_can_wait(view: MatchView, style: Style) -> bool:
    """In the games that a newcomer meets first, since two grids are taller than a phone. Nobody has fired at it yet."""
    if style is Style.PICTURE or not view.has_fleet:
        return False
    is_as_dealt = view.rules.is_standard and not view.seats[view.seat].arranged
    return view.kind.recorded or (is_as_dealt and not view.kind.two_players)


def own_report(view: MatchView) -> Report:
    # While a salvo is being aimed, the aim takes the room of the last one's news.
    aiming = aim_lines(view) if own_aim(view) else []
    news = aiming or latest_news(view, rival_name(view), name_cell=cell_in_full, brief=True)
    if _takes_a_shot(view) and not aiming:
        news += how_to_fire(view)
    return Report(news, player_sections(view), own_notes(view))


def _takes_a_shot(view: MatchView) -> bool:
    """Whether the player's own board is where they can fire now."""
    fires_elsewhere = view.kind.two_players and (view.public or not view.awaits(view.seat))
    return view.status is Status.LIVE and not fires_elsewhere


def how_to_fire(view: MatchView) -> list[News]:
    """In full before the first shot. After it only a salvo needs a word, since its size changes."""
    if view.recent:
        return [News(_what_to_tap(view), NewsKind.PROMPT)] if view.volley_size > 1 else []
    example = example_volley(view.boards[other_seat(view.turn)].chart, view.volley_size)
    lines = _what_to_tap(view), _("Or type `{command}`", command=FIRE_COMMAND + example)
    return [News(line, NewsKind.PROMPT) for line in lines]


def _what_to_tap(view: MatchView, *, brief: bool = False) -> str:
    if view.volley_size > 1:
        return ngettext("Tap {count} cell to fire.", "Tap {count} cells to fire.", view.volley_size)
    if firing_keys(view).all_fit():
        return _("Tap a cell to fire.")
    if brief:
        # Translators: follows a grid's title, on the same line of a phone. Keep it short.
        return _("Tap a row, then a cell")
    return _("Tap a row, then a cell, to fire.")


def board_buttons(view: MatchView, room: int = KEY_ROWS, more: Sequence[Button] = ()) -> list[Row]:
    return after_game_buttons(view) if view.status.is_over else row_keypad(view, room, more)


def rival_name(view: MatchView) -> str:
    return names_in(view, plain_name)[other_seat(view.seat)]


def title_line(view: MatchView) -> str:
    """A game with one try is named in bold, since a shot there by mistake cannot be made good."""
    title = game_title(view, rival_name(view))
    return bold(title) if view.kind.one_try else small(title)


def _legend(view: MatchView, style: Style) -> list[str]:
    """A first board has no mark of a shot to explain."""
    shots = view.target.chart.fired.bit_count()
    if style is Style.PICTURE or not shots:
        return []
    if style is Style.EMOJI and fits_in_emoji(view.rules):
        return [small(emoji_legend())]
    if shots > SHOTS_WITH_A_LEGEND or view.status.is_over:
        return []
    return [small(translate(MARKS_MEAN))]


def hash_screen(view: MatchView) -> Screen:
    """A message of its own, so that no shot rewrites it."""
    if view.proof:
        advice = _("The SHA-256 of the salt and layout must be the hash that you were shown before your first shot.")
    elif view.commitment:
        advice = _("Once the fleet is revealed, press Hash again to check that it never moved.")
    else:
        advice = _("The hash is shown before your first shot, and again once the fleet is revealed.")
    return Screen([title_line(view), *fairness_notes(view), advice])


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
