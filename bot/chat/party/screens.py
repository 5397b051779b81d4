"""A party's one public message, and each player's private board."""

from discord import ButtonStyle

from bot.chat.board.grids import bold, grid_block, small
from bot.chat.board.keys import Keys
from bot.chat.core.links import invite_button
from bot.chat.core.names import plain_name
from bot.chat.core.screen import BUTTONS_PER_ROW, Attachment, Button, Row, Screen, cancel_button, custom_id, in_rows
from bot.chat.live.reactions import reactions_button
from bot.chat.play.onwards import hub_button
from bot.game.board.chart import untried_neighbours
from bot.game.board.grid import Cell, Mask, cells_of, union
from bot.game.match.states import Status
from bot.game.parsing.coordinates import cell_name
from bot.game.party.sizes import FEWEST_PLAYERS, MOST_PLAYERS
from bot.game.party.view import Doing, PartyAction, PartyView, Player, offered_actions
from bot.i18n.formats import listed
from bot.i18n.messages import _, pgettext, translate
from bot.render.core.emoji import SUNK, WOUNDED
from bot.render.core.grid import MARKS_MEAN
from bot.render.core.news import News, NewsKind
from bot.render.party.evening import evening_note, evening_score
from bot.render.party.words import (
    RULES,
    ending_line,
    name_in_party,
    others_news,
    own_news,
    party_title,
    scoring_note,
    wounded_line,
)
from bot.service.core.actor import Style

_SIGNS = {Doing.ABSENT: " 💤", Doing.LEFT: " 🚪"}
_AFLOAT = "⛵"
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def public_screen(view: PartyView, style: Style, picture: Attachment | None, *, has_site: bool) -> Screen:
    blocks = [*_overview(view, style), *_evening(view)]
    if view.status is Status.LIVE:
        picking = [_name(view, player) for player in view.players if player.doing is Doing.PICKING]
        if picking:
            blocks.append(_("Still to pick: {players}", players=listed(picking)))
        blocks.append(_round_ends(view))
    return Screen(blocks, _shared_buttons(view, has_site), private=False, in_place=True, attachment=picture)


def private_screen(view: PartyView, style: Style, picture: Attachment | None) -> Screen:
    if view.status is Status.CHALLENGE:
        waiting = _("You are in. When the party starts, your board appears here.")
        row = [Button(_("Show my board"), custom_id("party-board", view.id))]
        if view.evening.scores:
            row.append(Button(_("Sit out"), custom_id("party-leave", view.id)))
        return Screen([*_evening(view), waiting], [row], in_place=True)
    if view.evening.is_waiting:
        return Screen([evening_note(view)], in_place=True)
    blocks = _overview(view, style)
    if not view.is_playing:
        return Screen(
            [*blocks, *_evening(view)],
            _shared_buttons(view, has_site=False) if view.status.is_over else [],
            in_place=True,
            attachment=picture,
        )
    if view.pick is not None:
        prompt = _("You picked {cell}. You can still change it.", cell=cell_name(view.rules, view.pick))
    else:
        prompt = (
            _("Pick a cell: tap a row, then a cell. Your own ships are shown.")
            if not view.rounds
            else _("Pick a cell.")
        )
    leave = Button(_("Leave"), custom_id("party-leave", view.id))
    rows = [*keys_of(view).first(shortcuts=_beside_wounds(view)), [leave]]
    return Screen([*blocks, f"{bold(prompt)} {_round_ends(view)}"], rows, in_place=True, attachment=picture)


def keys_of(view: PartyView) -> Keys:
    row_id, cell_id = (custom_id(action, view.id, len(view.rounds)) for action in ("party-row", "party-cell"))
    return Keys(view.rules, view.pickable, row_id, cell_id, chosen=pick_mask(view))


def pick_mask(view: PartyView) -> Mask:
    return 0 if view.pick is None else 1 << view.pick


def leave_question(view: PartyView) -> Screen:
    confirm = Button(_("Yes, leave"), custom_id("party-leave", view.id, "yes"), ButtonStyle.danger)
    question = _("Leave this party? Your ships stay in the sea, and you cannot come back.")
    return Screen([question], [[cancel_button(), confirm]])


def whom_to_block(view: PartyView) -> Screen:
    people = [
        Button(name_in_party(view, seat, str), custom_id("party-report", view.id, seat)) for seat in view.blockable
    ]
    return Screen([_("Whom do you want to block or report?")], [*in_rows(people, 3), [cancel_button()]])


def whom_to_remove(view: PartyView) -> Screen:
    people = [
        Button(name_in_party(view, seat, str), custom_id("party-remove", view.id, key), ButtonStyle.danger)
        for seat, key in view.evening.removable
    ]
    question = _("Whom do you want to remove? They cannot come back this evening.")
    return Screen([question], [*in_rows(people, 3), [cancel_button()]])


def notice_screen(view: PartyView) -> Screen:
    if view.status.is_over:
        return Screen([f"🎉 {_('Your Battleship party is over.')} {ending_line(view, plain_name)}"], private=False)
    call = _(
        "It is time to pick a cell in your Battleship party. The round ends {when}.", when=f"<t:{view.deadline}:R>"
    )
    return Screen([call], [[_board_button(view)]], private=False)


def _overview(view: PartyView, style: Style) -> list[str]:
    title = f"🎉 {bold(party_title(view))}"
    if view.status is Status.CHALLENGE:
        return [title, *_gathering(view)]
    if view.status is Status.VOID:
        return [title, ending_line(view, plain_name)]
    grid = [] if style is Style.PICTURE else [grid_block(view.board, style, pick_mask(view))]
    news = _news(view)
    if view.status is Status.FINISHED:
        places = [f"{_MEDALS.get(each.place, f'`{each.place:2}`')} {_score(view, each)}" for each in view.by_place]
        return [title, *grid, *news, bold(ending_line(view, plain_name)), *places, small(scoring_note(view))]
    scores = " · ".join(_score(view, player) for player in view.by_place)
    notes = [wounded_line(view) if view.rounds else translate(RULES)]
    if not view.rounds and style is Style.TEXT:
        notes.append(translate(MARKS_MEAN))
    return [
        title,
        scores,
        small(f"{_AFLOAT} {scoring_note(view)}"),
        *grid,
        *news,
        *(small(note) for note in notes if note),
    ]


def _gathering(view: PartyView) -> list[str]:
    count = _("Players: {number} of {most}", number=len(view.players), most=MOST_PLAYERS)
    host = name_in_party(view, view.host or 0, plain_name)
    starts = _(
        "{host} presses Start when at least {fewest} are in. It expires {when}.",
        host=host,
        fewest=FEWEST_PLAYERS,
        when=f"<t:{view.deadline}:R>",
    )
    if view.evening.starts_by_itself:
        starts = _("It starts {when}, or as soon as {host} presses Start.", host=host, when=f"<t:{view.deadline}:R>")
    players = [bold(count), listed(_name(view, player) for player in view.players), small(starts)]
    return players if view.evening.scores else [translate(RULES), *players]


def _evening(view: PartyView) -> list[str]:
    score, note = evening_score(view, plain_name), evening_note(view)
    lines = [f"🏆 {score}"] if score else []
    return [*lines, small(note)] if note else lines


def _shared_buttons(view: PartyView, has_site: bool) -> list[Row]:
    def button(label: str, action: str, *more: str, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        return Button(label, custom_id(action, view.id, *more), style)

    sits_out = view.status is Status.CHALLENGE and bool(view.evening.scores)
    first = {
        PartyAction.JOIN: button(_("Join"), "party-join", style=ButtonStyle.success),
        PartyAction.PICK: _board_button(view),
        PartyAction.LEAVE: button(_("Sit out") if sits_out else _("Leave"), "party-leave"),
        PartyAction.START: button(pgettext("a party", "Start"), "party-start", style=ButtonStyle.primary),
        PartyAction.AGAIN: button(_("Play again"), "party-again", style=ButtonStyle.primary),
        PartyAction.REPLAY: button(_("Replay"), "party-replay"),
    }
    second = {
        PartyAction.ADD_COMPUTER: button(_("Add a computer"), "party-computer", "add"),
        PartyAction.REMOVE_COMPUTER: button(_("Remove one"), "party-computer", "remove"),
        PartyAction.INVITE: invite_button(view.id),
        PartyAction.JOIN_NEXT: button(_("Join the next party"), "party-join"),
        PartyAction.REMOVE: button(_("Remove a player"), "party-remove"),
        PartyAction.REACT: reactions_button(view.id),
        PartyAction.REPORT: button(_("Block or report"), "party-report"),
    }
    offered = offered_actions(view) - (set() if has_site else {PartyAction.INVITE})
    if not view.status.is_over:  # Discord could not show it while the keys are in use.
        offered.discard(PartyAction.REACT)
    rows = [[button for action, button in row.items() if action in offered] for row in (first, second)]
    if view.status.is_over:
        rows[0].append(hub_button())
    return [row for row in rows if row]


def _board_button(view: PartyView) -> Button:
    return Button(_("Pick a cell"), custom_id("party-board", view.id), ButtonStyle.success)


def _beside_wounds(view: PartyView) -> list[Cell]:
    wounds = union(view.chart.hits[ship] for ship in view.chart.afloat) & ~union(view.ships)
    cells = [cell for cell in untried_neighbours(view.chart, cells_of(wounds)) if view.pickable >> cell & 1]
    return cells[: 2 * BUTTONS_PER_ROW]


def _name(view: PartyView, player: Player) -> str:
    return name_in_party(view, player.seat, plain_name)


def _score(view: PartyView, player: Player) -> str:
    """One piece, so that a phone does not part a name from its points."""
    name = f"__{_name(view, player)}__" if player.seat == view.seat else _name(view, player)
    score = f"{name} **{player.points}**"
    if view.status is Status.LIVE:
        score += f" ({_AFLOAT}{player.points_afloat})" if player.points_afloat else " 💀"
    return (score + _SIGNS.get(player.doing, "")).replace(" ", "\N{NO-BREAK SPACE}")


def _news(view: PartyView) -> list[str]:
    """What the last round did to the reader is bold, and the rest is small."""
    if not view.rounds:
        return []
    own = [bold(_marked(line)) for line in own_news(view, view.last_round, plain_name)]
    return [*own, *(small(_marked(line)) for line in others_news(view, view.last_round, plain_name))]


def _marked(news: News) -> str:
    return {NewsKind.HIT: f"{WOUNDED} ", NewsKind.SUNK: f"{SUNK} "}.get(news.kind, "") + news


def _round_ends(view: PartyView) -> str:
    ends = _("The round ends {when}.", when=f"<t:{view.deadline}:R>")
    last_call = bold(_("Last call: most have picked!"))
    return f"⏰ {last_call} {ends}" if view.is_last_call else ends
