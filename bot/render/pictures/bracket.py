"""Up to sixteen players of a knockout. Later rounds overlap the earlier ones, so that names stay large on a phone."""

from collections.abc import Mapping

from PIL import Image, ImageDraw

from bot.game.tournaments.knockout import Bracket, Seed
from bot.i18n.messages import _, pgettext
from bot.render.pictures.drawing import colours
from bot.render.pictures.drawing.lettering import Footnotes, can_draw, write
from bot.render.pictures.drawing.picture import Picture, as_png
from bot.render.tournaments import pairing_line, round_name, rounds_of

_MARGIN, _TITLE_HEIGHT = 16, 64
_BOX_WIDTH, _SIDE_HEIGHT, _PITCH = 270, 42, 104
_LEFTS = (0, 290, 410, 530)
_JOINT = _BOX_WIDTH - 30  # Where the lines from the round before meet a box.
_SEED_WIDTH, _SCORE_WIDTH = 42, 28
_NAME_SIZE, _SMALL_SIZE, _TITLE_SIZE = 30, 22, 34
_NARROWEST = 480
_LONGEST_ALT_TEXT = 1024


def bracket_picture(bracket: Bracket, part: int, names: Mapping[Seed, str], title: str) -> Picture:
    rounds, footnotes = rounds_of(bracket, part), Footnotes()
    width = max(_NARROWEST, _LEFTS[len(rounds) - 1] + _BOX_WIDTH + 2 * _MARGIN)
    image = Image.new("RGB", (width, _TITLE_HEIGHT + len(rounds[0]) * _PITCH + _MARGIN), colours.NIGHT)
    heading = _drawable(title, footnotes)
    write(image, _MARGIN, _TITLE_HEIGHT / 2 + 4, heading, _TITLE_SIZE, colours.WHITE, room=width - 2 * _MARGIN)
    corners = _corners(rounds)
    for number, corner in corners.items():
        if number != part:
            is_decided = bracket.series[number].winner is not None
            _join(image, corner, corners[number // 2], colours.MUTED if is_decided else colours.RULE)
    for number, corner in corners.items():
        _draw_pairing(image, corner, bracket, number, names, footnotes)
    if len(rounds) > 2:
        left, top = corners[part]
        label = footnotes.label(round_name(part))
        write(image, left + _JOINT - 12, top - 22, label, _SMALL_SIZE + 4, colours.MUTED, "right", room=_JOINT - 60)
    return Picture("bracket.png", as_png(image), _describe(bracket, rounds, names), footnotes.caption)


def _corners(rounds: list[range]) -> dict[int, tuple[int, int]]:
    """The top left of each pairing's box."""
    return {
        number: (_MARGIN + left, _TITLE_HEIGHT + (2 * row + 1) * (_PITCH << depth) // 2 - _SIDE_HEIGHT)
        for depth, (left, numbers) in enumerate(zip(_LEFTS, rounds, strict=False))
        for row, number in enumerate(numbers)
    }


def _join(image: Image.Image, earlier: tuple[int, int], later: tuple[int, int], colour: colours.Colour) -> None:
    level, joint = earlier[1] + _SIDE_HEIGHT, later[0] + _JOINT
    ImageDraw.Draw(image).line(
        [(earlier[0] + _BOX_WIDTH, level), (joint, level), (joint, later[1] + _SIDE_HEIGHT)], colour, 3
    )


def _draw_pairing(
    image: Image.Image,
    corner: tuple[int, int],
    bracket: Bracket,
    number: int,
    names: Mapping[Seed, str],
    footnotes: Footnotes,
) -> None:
    series, left = bracket.series[number], corner[0]
    shows_score = bracket.best_of > 1 and any(series.wins)
    for side, seed in enumerate(bracket.sides(number)):
        top = corner[1] + side * _SIDE_HEIGHT
        fill, ink = _colours_of(bracket, number, seed)
        ImageDraw.Draw(image).rectangle((left, top + 1, left + _BOX_WIDTH, top + _SIDE_HEIGHT - 2), fill)
        middle, room = top + _SIDE_HEIGHT / 2, _BOX_WIDTH - _SEED_WIDTH - (_SCORE_WIDTH if shows_score else 4)
        if seed is not None:
            write(image, left + _SEED_WIDTH / 2, middle, str(seed), _SMALL_SIZE, ink, "centre")
            write(image, left + _SEED_WIDTH, middle, _drawable(names[seed], footnotes), _NAME_SIZE, ink, room=room)
        elif bracket.is_bye(number):
            # Translators: in a bracket, in place of the opponent of a player who skips the first round.
            bye = footnotes.label(pgettext("bracket", "bye"))
            write(image, left + _SEED_WIDTH, middle, bye, _SMALL_SIZE, colours.MUTED, room=room)
        if shows_score:
            write(image, left + _BOX_WIDTH - 6, middle, str(series.wins[side]), _NAME_SIZE, ink, "right")


def _colours_of(bracket: Bracket, number: int, seed: Seed | None) -> tuple[colours.Colour, colours.Colour]:
    """Fill and ink. A winner is the lighter side, and a loser the darker."""
    winner = bracket.series[number].winner
    if seed is None or winner not in (None, seed):
        return colours.RULE if winner else colours.SPENT_SEA, colours.MUTED
    if winner is None:
        return colours.SEA, colours.WHITE
    return colours.FLASH if seed == bracket.champion else colours.FOAM, colours.NIGHT


def _drawable(name: str, footnotes: Footnotes) -> str:
    """A name that has only an ornament or two beyond the font is still known without them."""
    kept = " ".join("".join(filter(can_draw, name)).split())
    loses_a_letter = any(each.isalnum() and not can_draw(each) for each in name)
    return footnotes.label(name) if loses_a_letter or not kept else kept


def _describe(bracket: Bracket, rounds: list[range], names: Mapping[Seed, str]) -> str:
    """The latest round first, since the end may be cut."""
    lines = (
        f"{round_name(number)}: {pairing_line(bracket, number, names.__getitem__)}"
        for numbers in reversed(rounds)
        for number in numbers
        if None not in bracket.sides(number)
    )
    return "\n".join([_("The tournament's bracket."), *lines])[:_LONGEST_ALT_TEXT]
