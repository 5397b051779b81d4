"""Standings as a CSV file that a spreadsheet opens as it was meant."""

import csv
import re
from collections.abc import Iterable
from io import BytesIO, StringIO
from zipfile import ZIP_DEFLATED, ZipFile

from db.standings.records import MemberRecord

COLUMNS = (
    "place",
    "user_id",
    "name",
    "wins",
    "losses",
    "guesses",
    "hits",
    "best_game",
    "rating",
    "rated_duels",
    "practice_wins",
)


class StandingsFile:
    """Is written a batch at a time, so that a large server's holds up nobody."""

    def __init__(self) -> None:
        self.players = 0
        self._text = StringIO()
        self._writer = csv.writer(self._text)
        self._writer.writerow(COLUMNS)

    def add(self, members: Iterable[MemberRecord]) -> None:
        """They take the next places. Whole numbers only, since decimal points depend on the reader's language."""
        for member in members:
            self.players += 1
            who = self.players, _as_text(str(member.player_id)), _as_text(member.name)
            record = member.wins, member.losses, member.guesses, member.hits, member.best
            rating = None if member.rating is None else round(member.rating)
            self._writer.writerow((*who, *record, rating, member.rated_duels, member.practice_wins))

    def data(self) -> bytes:
        return self._text.getvalue().encode("utf-8-sig")  # Without the mark, Excel assumes a legacy encoding.


def zipped(filename: str, data: bytes) -> bytes:
    archive = BytesIO()
    with ZipFile(archive, "w", ZIP_DEFLATED) as opened:
        opened.writestr(filename, data)
    return archive.getvalue()


def _as_text(text: str) -> str:
    """An apostrophe keeps a cell from becoming a formula, a date, or a number rounded to 15 digits."""
    # Where spreadsheets split on semicolons or tabs, what follows one starts a cell too.
    guarded = re.sub(r"(?<=[;\t\r\n])(?=[\s\"]*[-=+@])", "'", text)
    return guarded if guarded[:1].isalpha() else f"'{guarded}"
