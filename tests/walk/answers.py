"""What must hold of each single answer, checked as it arrives."""

import re

# Why something that was only just offered may still be refused. Each depends on more than its screen shows.
TRUE_REASONS = (
    "A party needs 3 players",
    "There is no such bot",  # It has been banned since that game.
    "That bot has not finished enough boards",
    "You have no finished game yet",  # To export.
    "That is up to the host for now",
    "Only the party's host can remove somebody",
    "The host has removed you",
    "You have as many live games as are allowed",
    "The challenger has too many live games",
    "You have already posted that here",
    "(The host|An admin) has banned you",
    "one of you has blocked the other",
    "You cannot play that player again",  # A stranger is told this of a block or a ban.
    "You have asked that player already",
    "You can report only one player of a party",
    "This server has had no tournament yet",
    "Wait a few seconds before you say something else",
)
INVISIBLE = "\u3164\u200d\u2068\u2069 "


def check_reason(refusal):
    assert any(re.search(reason, refusal) for reason in TRUE_REASONS), f"Just offered, and then refused: {refusal}"


def check_page(page, before):
    """`before` is what the same player last saw at that address."""
    if page.get("kind") == "game":
        _check_game(page, before)
    if page.get("kind") == "party":
        _check_party(page)


def check_name(name):
    assert name.strip(INVISIBLE), "A guest's name is invisible"


def tried(board):
    return {*board["misses"], *(cell for ship in board["hits"] for cell in ship)}


def _check_game(game, before):
    if game["status"] not in ("finished", "void"):
        assert game["proof"] is None, "The fleet's proof is shown during the game"
        hidden = [game["target"]] if game["isOwn"] else [game["target"], game["own"]]
        for board in filter(None, hidden):
            assert {cell for ship in board["ships"] for cell in ship} <= tried(board), "A ship afloat is shown"
    if before and before["isOwn"] and game["isOwn"] and before["seat"] == game["seat"]:
        assert tried(before["target"]) <= tried(game["target"]), "An answered shot is gone"


def _check_party(party):
    names = [player["name"] for player in party["players"] if player["doing"] != "left"]
    names = [name for name in names if "Anonymous" not in name]
    assert len(set(names)) == len(names), f"A party has the same name twice: {names}"
    if party["seat"] is None and party["status"] == "live":
        assert party["pick"] is None, "An onlooker sees a pick"
        afloat = {cell for ship in party["sea"]["ships"] for cell in ship} - tried(party["sea"])
        assert not afloat, "An onlooker sees a ship afloat"
