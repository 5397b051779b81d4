"""The ways in which the game says no. Each message is written for the player, and nothing has changed."""


class Refusal(Exception):
    """A request that costs nothing and changes nothing."""


class IncorrectInput(Refusal):
    def __init__(self, cause: str) -> None:
        super().__init__(f"Incorrect input: {cause}")
        self.cause = cause


class Unreadable(IncorrectInput):
    """The text does not name what was asked for."""


class OffBoard(IncorrectInput):
    """The text names a cell that this board lacks."""


class AlreadyTried(Refusal):
    """The cell holds no secret any more."""


class FleetDoesNotFit(IncorrectInput):
    """No layout exists."""


class PlacementGaveUp(Refusal):
    """The bounded search neither found a layout nor ruled one out."""


class NotNow(Refusal):
    """The action belongs to another turn, phase or player."""
