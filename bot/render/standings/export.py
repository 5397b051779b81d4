"""Standings as a CSV file that a spreadsheet opens as it was meant."""

import csv
import re
from collections.abc import Iterable
from io import BytesIO, StringIO
from zipfile import ZIP_DEFLATED, ZipFile

from bot.service.standings.ratings import shown_rating
from db.standings.records import Ranked, Totals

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


def standings_csv(rows: Iterable[tuple[Ranked, Totals | None]]) -> bytes:
    """Whole numbers only, since decimal points depend on the reader's language."""
    file = StringIO()
    writer = csv.writer(file)
    writer.writerow(COLUMNS)
    for (place, player_id, name, totals, *_), rated in rows:
        record = totals.wins, totals.losses, totals.guesses, totals.hits, totals.best
        rating = (shown_rating(rated), rated.duels) if rated else (None, 0)
        writer.writerow((place, _as_text(str(player_id)), _as_text(name), *record, *rating, totals.practice_wins))
    return file.getvalue().encode("utf-8-sig")  # Without the mark, Excel assumes a legacy encoding.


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
