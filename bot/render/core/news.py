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
    """A translated sentence. `incoming` is for a shot at the reader's own fleet, and `listed` for one of a salvo."""

    kind: NewsKind
    incoming: bool
    listed: bool

    def __new__(cls, text: str, kind: NewsKind = NewsKind.PLAIN, incoming: bool = False, listed: bool = False) -> Self:
        news = super().__new__(cls, text)
        news.kind, news.incoming, news.listed = kind, incoming, listed
        return news
