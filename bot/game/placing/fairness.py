"""The computer commits to its layout before the first shot, and opens the commitment after the last."""

from hashlib import sha256
from random import Random

from bot.game.board.rules import Layout, Rules
from bot.game.placing.layout import format_layout


def new_salt(rng: Random) -> str:
    return f"{rng.getrandbits(128):032x}"


def proof(rules: Rules, layout: Layout, salt: str) -> str:
    return f"{salt} {format_layout(rules, layout)}"


def commitment(proof_text: str) -> str:
    return sha256(proof_text.encode()).hexdigest()
