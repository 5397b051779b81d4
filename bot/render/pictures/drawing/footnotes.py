"""Words that the font cannot draw, such as Japanese or emoji, go in the message. A number stands in for them."""

from bot.render.pictures.drawing.lettering import can_draw


class Footnotes:
    """One for each picture."""

    def __init__(self) -> None:
        self._marks: dict[str, str] = {}

    def label(self, words: str) -> str:
        """What to draw for `words`."""
        if can_draw(words):
            return words
        return self._marks.setdefault(words, f"[{len(self._marks) + 1}]")

    @property
    def caption(self) -> str:
        return " · ".join(f"{mark} {words}" for words, mark in self._marks.items())
