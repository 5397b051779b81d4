"""Says what shots did."""

from collections import Counter
from collections.abc import Sequence

from bot.game.board.grid import ShipNumber
from bot.game.board.rules import Rules
from bot.game.board.ship_names import ship_name
from bot.game.match.view import ShotResult
from bot.game.parsing.coordinates import cell_in_words
from bot.i18n.messages import _, ngettext
from bot.render.core.news import News, NewsKind
from bot.render.core.words import CellNamer

SHOTS_TOLD_ONE_BY_ONE = 12
SHOTS_TOLD_IN_FULL = 2


def shot_news(
    rules: Rules,
    shots: Sequence[ShotResult],
    shooter: str | None = None,
    *,
    incoming: bool = False,
    name_cell: CellNamer = cell_in_words,
    brief: bool = False,
) -> list[News]:
    """Without a `shooter`, the reader fired. `brief` makes a list of several shots, to fit a small screen."""
    if len(shots) > SHOTS_TOLD_ONE_BY_ONE:
        return [_heading(shooter, len(shots), incoming), *_tally(rules, shots, incoming)]
    as_a_list = brief and len(shots) > SHOTS_TOLD_IN_FULL
    news = [_heading(shooter, len(shots), incoming)] if as_a_list and shooter is not None else []
    for shot in shots:
        cell, result = name_cell(rules, shot.cell), _result(rules, shot.ship)
        line = _("{cell}: {result}", cell=cell, result=result) if as_a_list else _fired(shooter, cell, result)
        news.append(News(line, _kind(shot.ship), incoming, as_a_list))
        if shot.ship is not None and shot.sank:
            news.append(News(_sank(rules, shot.ship, shooter, incoming), NewsKind.SUNK, incoming, as_a_list))
    return news


def _kind(ship: ShipNumber | None) -> NewsKind:
    return NewsKind.MISS if ship is None else NewsKind.HIT


def _result(rules: Rules, ship: ShipNumber | None) -> str:
    return _("MISS!!!") if ship is None else _("HIT {ship}!!!", ship=ship_name(rules.fleet, ship))


def _fired(shooter: str | None, cell: str, result: str) -> str:
    if shooter is None:
        # Translators: {result} is "MISS!!!" or "HIT Carrier!!!". Keep these short: they stand on every board.
        return _("You fired at {cell}: {result}", cell=cell, result=result)
    return _("{player} fired at {cell}: {result}", player=shooter, cell=cell, result=result)


def _sank(rules: Rules, ship: ShipNumber, shooter: str | None, incoming: bool) -> str:
    name = ship_name(rules.fleet, ship)
    numbered = rules.fleet.names[ship][-1].isdigit()
    if shooter is None:
        # Translators: the form without "the" is for numbered ships, such as "Ship 2". Both may read alike.
        return _("You sank {ship}!", ship=name) if numbered else _("You sank the {ship}!", ship=name)
    if incoming:
        return _("{player} sank your {ship}!", player=shooter, ship=name)
    if numbered:
        return _("{player} sank {ship}!", player=shooter, ship=name)
    return _("{player} sank the {ship}!", player=shooter, ship=name)


def _heading(shooter: str | None, shots: int, incoming: bool) -> News:
    if shooter is None:
        return News(ngettext("You fired {count} shot:", "You fired {count} shots:", shots))
    line = ngettext("{player} fired {count} shot:", "{player} fired {count} shots:", shots, player=shooter)
    return News(line, incoming=incoming)


def _tally(rules: Rules, shots: Sequence[ShotResult], incoming: bool) -> list[News]:
    """One line for each ship that was hit, and one for the misses."""
    sunk = {shot.ship for shot in shots if shot.sank}
    news = []
    for ship, times in Counter(shot.ship for shot in shots).items():
        line = _result(rules, ship) + (f" ×{times}" if times > 1 else "")
        if ship in sunk:
            news.append(News(_("{result} Sunk!", result=line), NewsKind.SUNK, incoming))
        else:
            news.append(News(line, _kind(ship), incoming))
    return news
