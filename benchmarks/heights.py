"""How tall a board is on a phone, from the title of the grid to fire at to the last button, over simulated games.

Boards with as many lines of news and rows of buttons are drawn once, by the one with the most text.
Run as `python -m benchmarks.heights [computer] [duel] [salvo]`. See phone.py for what it needs.
"""

import asyncio
import sys
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.phone import phone_of, simulated_server
from benchmarks.taps import SEED, turns
from bot.chat.board.screens import board_screen
from bot.chat.core.screen import Screen
from bot.chat.duels.screens import duel_screen
from bot.game.board.rules import Opponent, Rules, make_rules
from bot.game.match.states import Person, Seat
from bot.game.match.view import MatchView
from bot.service.core.actor import Snapshot

GAMES, TARGET_PX, TURN_S = 30, 600, 600
CASES = {
    "computer": (make_rules(), Opponent.NORMAL),
    "duel": (make_rules(), Opponent.DUEL),
    "salvo": (make_rules(turns="salvo"), Opponent.NORMAL),
}


def screen_of(view: MatchView, seats: tuple[Seat, Seat], now: int) -> Screen:
    if view.kind.two_players:
        return duel_screen(replace(view, seats=seats, turn_s=TURN_S, deadline=now + TURN_S))
    return board_screen(Snapshot(view))


def playing_text(screen: Screen) -> str:
    return "\n".join(screen.blocks).rpartition("```")[2]


def alike(rules: Rules, opponent: Opponent, seats: tuple[Seat, Seat], now: int) -> list[list[Screen]]:
    rng, groups = Random(SEED), defaultdict(list)
    for _ in range(GAMES):
        for view, _cells in turns(rules, opponent, rng):
            screen = screen_of(view, seats, now)
            text = playing_text(screen)
            groups[text.count("\n"), "**" in text, len(screen.rows)].append(screen)
    return list(groups.values())


async def main(cases: list[str]) -> None:
    async with simulated_server() as server:
        ann, bob = server.join("Ann"), server.join("Bob")
        seats = Seat(Person(ann.actor.id, ann.name)), Seat(Person(bob.actor.id, bob.name))
        message, now = await ann.slash("help"), int(server.env.now().timestamp())
        async with phone_of(server, ann.member) as phone:
            for case in cases:
                rules, opponent = CASES[case]
                heights = []
                for group in alike(rules, opponent, seats, now):
                    edit = max(group, key=lambda screen: len(playing_text(screen))).to_edit()
                    change = {"content": edit["content"], "components": edit["view"].to_components()}
                    server.env.backend.edit_message(server.channel.id, message.message.id, change)
                    with TemporaryDirectory() as scratch:
                        heights += [await phone.shoot(message, Path(scratch) / "board.png")] * len(group)
                fit = sum(height <= TARGET_PX for height in heights)
                print(f"{case}: {min(heights)} to {max(heights)} px; {fit} of {len(heights)} boards fit", flush=True)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:] or list(CASES)))
