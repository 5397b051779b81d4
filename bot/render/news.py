"""A line of a report, with what a front end needs in order to style it without reading it."""

from enum import Enum, auto
from typing import Self


class NewsKind(Enum):
    PLAIN = auto()
    MISS = auto()
    HIT = auto()
    SUNK = auto()
    WON = auto()
    LOST = auto()
    PROMPT = auto()  # What to do next.


class News(str):
    """A translated sentence. `incoming` is for a shot at the reader's own fleet."""

    kind: NewsKind
    incoming: bool

    def __new__(cls, text: str, kind: NewsKind = NewsKind.PLAIN, incoming: bool = False) -> Self:
        news = super().__new__(cls, text)
        news.kind, news.incoming = kind, incoming
        return news
