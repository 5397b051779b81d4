"""Colours that differ in lightness wherever they differ in meaning."""

Colour = tuple[int, int, int]

NIGHT = (12, 20, 36)
RULE = (44, 60, 84)
MUTED = (164, 184, 208)
WHITE = (248, 252, 252)
SEA = (36, 100, 156)
SPENT_SEA = (20, 52, 88)
FOAM = (176, 212, 240)
HULL = (228, 236, 240)
DECK = (176, 192, 204)
TURRET = (92, 108, 128)
WRECK = (24, 24, 32)
RUST = (228, 124, 104)
FIRE = (255, 112, 40)
FLASH = (255, 228, 120)

_HEAT = ((28, 40, 76), (44, 84, 148), (44, 144, 172), (108, 208, 180), (240, 252, 204))


def blend(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(low + (high - low) * share) for low, high in zip(start, end, strict=True))
    return red, green, blue


def heat_colour(share: float) -> Colour:
    """Steadily lighter from 0 to 1."""
    position = share * (len(_HEAT) - 1)
    step = min(int(position), len(_HEAT) - 2)
    return blend(_HEAT[step], _HEAT[step + 1], position - step)
