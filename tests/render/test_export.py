import csv

import pytest

from bot.render.standings.export import StandingsFile
from db.standings.records import MemberRecord


def exported(name):
    file = StandingsFile()
    file.add([MemberRecord(1234567890123456789, name, 2, 0, 0, 0, 0, best=40, rating=1100.2, rated_duels=3)])
    return file.data()


def test_the_file_is_marked_as_utf8_and_ids_are_not_rounded():
    assert exported('Zoë, "Z"').decode().splitlines()[1:] == [
        '1,\'1234567890123456789,"Zoë, ""Z""",2,0,0,0,40,1100,3,0'
    ]
    assert exported("a").startswith(b"\xef\xbb\xbfplace,user_id,name,")


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "＝1", "a;=1+1", 'a;"=1', "a\n=1"])
def test_no_name_becomes_a_formula(name, delimiter):
    rows = csv.reader(exported(name).decode("utf-8-sig").splitlines(keepends=True), delimiter=delimiter)
    assert not [cell for row in rows for cell in row if cell.lstrip().startswith(tuple("=+-@＝"))]
