"""Ships' names, ready to translate. A fleet itself holds the English ones."""

from functools import cache

from bot.game.board.fleet import Fleet
from bot.game.board.grid import ShipNumber
from bot.i18n.messages import Message

_CLASSES = {
    name.text: name
    for name in (
        Message("Carrier"),
        Message("Battleship"),
        Message("Cruiser"),
        Message("Destroyer"),
        Message("Submarine"),
        Message("Patrol Boat"),
        Message("Ship"),
    )
}


def ship_name(fleet: Fleet, ship: ShipNumber) -> Message:
    return _translatable(fleet.names[ship])


def ship_class(fleet: Fleet, ship: ShipNumber) -> Message:
    """Its name without a number."""
    return _translatable(fleet.names[ship].rstrip("0123456789 "))


@cache
def _translatable(name: str) -> Message:
    kind, _, number = name.rpartition(" ")
    if number.isdigit() and kind in _CLASSES:
        return Message("{ship_class} {number}", ship_class=_CLASSES[kind], number=number)
    return _CLASSES.get(name) or Message("{name}", name=name)
