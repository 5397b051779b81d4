"""A party in words."""

from collections.abc import Callable

from bot.game.board.grid import cells_of
from bot.game.board.ship_names import ship_name
from bot.game.match.states import Computer, Ending, Person, PlayerKind, SeatNumber, Status
from bot.game.parsing.coordinates import cell_name
from bot.game.parsing.names import printable_name, told_apart
from bot.game.party.results import CELL_POINTS, Hit, Landing, RoundResult
from bot.game.party.view import Doing, PartyView, Player
from bot.i18n.formats import Sentences, duration, listed
from bot.i18n.messages import Message, _, ngettext, translate
from bot.render.core.news import News, NewsKind
from bot.render.core.titles import name_of

KEPT_AT_THE_END = 5
LONGEST_NAME = 14  # Twelve of them must fit a phone.
RULES = Message(
    "All fleets hide in one sea. Each round, everybody picks one cell in secret. "
    "Each of your cells afloat is worth {points} points, and whoever hits it takes them, "
    "shared among those who picked it. Most points wins.",
    points=CELL_POINTS,
)

WriteName = Callable[[str], str]


def name_in_party(view: PartyView, seat: SeatNumber, write_name: WriteName) -> str:
    name = _distinct_names(view.players)[seat]
    return name if isinstance(view.players[seat].occupant, Computer) else write_name(name)


def _distinct_names(players: tuple[Player, ...]) -> dict[SeatNumber, str]:
    """Computers and members keep their names before guests, who can type any."""
    computers = [player.seat for player in players if isinstance(player.occupant, Computer)]
    names = {seat: _("Bot {number}", number=number) for number, seat in enumerate(computers, 1)}
    for player in sorted(players, key=_is_a_guest):
        names.setdefault(player.seat, _short_name(player.person) or _("Anonymous"))
    return dict(zip(names, told_apart(tuple(names.values())), strict=True))


def _is_a_guest(player: Player) -> bool:
    return player.person is not None and player.person.kind is PlayerKind.GUEST


def _short_name(person: Person | None) -> str:
    if person is None:
        return ""
    is_an_alias = person.is_stranger and not person.shows_name
    return person.name if is_an_alias else _shortened(printable_name(name_of(person)))


def _shortened(name: str) -> str:
    """Keeps the end too, since friends often share a clan's tag at the start."""
    if len(name) <= LONGEST_NAME:
        return name
    return name[: LONGEST_NAME - 1 - KEPT_AT_THE_END].rstrip() + "…" + name[-KEPT_AT_THE_END:].lstrip()


def party_title(view: PartyView) -> str:
    if view.status is Status.LIVE:
        return _("Party, round {number}", number=len(view.rounds) + 1)
    return _("Party") if view.status.is_over else _("Party: {time} a round", time=duration(view.round_s))


def own_news(view: PartyView, landings: RoundResult, write_name: WriteName) -> list[News]:
    """What a round did to the viewer: their shot, and then the hits on their fleet."""
    if view.own is None or view.own.doing is Doing.LEFT:
        return []
    shot = next((landing for landing in landings if view.seat in landing.shooters), None)
    losses = [_loss(view, each, each.hit, write_name) for each in landings if each.hit and each.hit.owner == view.seat]
    return [_own_shot(view, shot, write_name), *losses]


def others_news(view: PartyView, landings: RoundResult, write_name: WriteName) -> list[News]:
    """The hits that `own_news` leaves out. The grid shows the misses."""
    if not any(landing.hit for landing in landings):
        return [News(_("Nobody hit anything."), NewsKind.MISS)]
    is_told_their_own = view.own is not None and view.own.doing is not Doing.LEFT
    reader = view.seat if is_told_their_own else None
    return [
        News(_hit(view, landing, landing.hit, write_name), _kind_of(landing.hit))
        for landing in landings
        if landing.hit and reader not in (landing.hit.owner, *landing.shooters)
    ]


def _kind_of(hit: Hit) -> NewsKind:
    return NewsKind.SUNK if hit.sank else NewsKind.HIT


def _own_shot(view: PartyView, shot: Landing | None, write_name: WriteName) -> News:
    if shot is None:
        return News(_("You did not pick in time."), NewsKind.MISS)
    cell = cell_name(view.rules, shot.cell)
    if shot.hit is None:
        return News(_("You fired at {cell}: {result}", cell=cell, result=_("MISS!!!")), NewsKind.MISS)
    return News(_hit(view, shot, shot.hit, write_name), _kind_of(shot.hit))


def _loss(view: PartyView, landing: Landing, hit: Hit, write_name: WriteName) -> News:
    values = {
        "cell": cell_name(view.rules, landing.cell),
        "players": listed(name_in_party(view, seat, write_name) for seat in landing.shooters),
        "ship": ship_name(view.rules.fleet, hit.ship),
        "points": CELL_POINTS,
    }
    if hit.sank:
        return News(_("{cell}: {players} sank your {ship} (-{points})", **values), NewsKind.SUNK, incoming=True)
    return News(_("{cell}: {players} hit your {ship} (-{points})", **values), NewsKind.HIT, incoming=True)


def _hit(view: PartyView, landing: Landing, hit: Hit, write_name: WriteName) -> str:
    values = {
        "cell": cell_name(view.rules, landing.cell),
        "players": listed(name_in_party(view, seat, write_name) for seat in landing.shooters),
        "owner": name_in_party(view, hit.owner, write_name),
        "ship": ship_name(view.rules.fleet, hit.ship),
        "points": landing.points_each,
    }
    if hit.sank:
        return _("{cell}: {players} sank {owner}'s {ship} (+{points})", **values)
    return _("{cell}: {players} hit {owner}'s {ship} (+{points})", **values)


def wounded_line(view: PartyView) -> str:
    """Empty if there is none. Each ship's hits, and its length."""
    ships = []
    for ship in view.chart.afloat:
        if hits := [cell_name(view.rules, cell) for cell in cells_of(view.chart.hits[ship])]:
            ships.append(f"{' '.join(hits)} ({len(hits)}/{view.rules.fleet.lengths[ship]})")
    return _("Hit but afloat: {ships}", ships=listed(ships)) if ships else ""


def ending_line(view: PartyView, write_name: WriteName) -> str:
    if view.status is Status.FINISHED:
        winners = [name_in_party(view, player.seat, write_name) for player in view.players if player.place == 1]
        return ngettext("The winner: {players}", "The winners: {players}", len(winners), players=listed(winners, "and"))
    if view.ending is Ending.EXPIRED:
        return _("Nobody started this party, so it has expired.")
    if view.ending is Ending.TIMED_OUT:
        return _("Nobody picked in three rounds, so this party has no result.")
    return _("Everybody has left this party, so it has no result.")


def scoring_note(view: PartyView) -> str:
    note = _("Scores include {points} for each cell afloat.", points=CELL_POINTS)
    if view.ending is Ending.TIMED_OUT:
        return translate(Sentences(_("Nobody picked in three rounds, so it ended as it stood."), note))
    return note
