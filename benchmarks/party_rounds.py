"""Simulates parties of every size: how long they last, and how often one good player beats the casual ones."""

import argparse
from collections import Counter
from random import Random
from statistics import median

from bot.ai.opponents.simple import next_to_wounds
from bot.ai.party.picks import casual_pick
from bot.game.board.grid import Cell, cells_of, union
from bot.game.match.states import Person
from bot.game.party import gathering, rounds
from bot.game.party.party import Party
from bot.game.party.sizes import FEWEST_PLAYERS, MOST_PLAYERS, rules_for, ships_of
from bot.game.party.view import PartyView, view_of_party


def good_pick(view: PartyView, rng: Random) -> Cell:
    """Counts each ship's positions for the chance of a hit, and expects to share a cell beside a wound."""
    chart, grid, own = view.chart, view.rules.grid, union(view.ships)
    unharmed: Counter[int] = Counter()
    searches = []
    for ship in chart.afloat:
        length, hits = view.rules.fleet.lengths[ship], chart.hits[ship]
        if ship in ships_of(view.seat, len(view.players)):
            continue
        if hits:
            searches.append((length, hits, 1))
        else:
            unharmed[length] += 1
    chances: Counter[Cell] = Counter()
    for length, hits, ships in [*searches, *((length, 0, ships) for length, ships in unharmed.items())]:
        closed = (chart.fired | own) & ~hits
        positions = [cells for cells in grid.placements(length) if not cells & closed and cells & hits == hits]
        for cells in positions:
            for cell in cells_of(cells & ~hits):
                chances[cell] += ships / len(positions)
    obvious = next_to_wounds(chart) & chart.untried
    rivals_there = (len(view.players) - 1) / max(1, obvious.bit_count())

    def worth(cell: Cell) -> tuple[float, float]:
        return min(1, chances[cell]) / (1 + rivals_there * (obvious >> cell & 1)), rng.random()

    return max(cells_of(view.pickable), key=worth)


def play(players: int, good_seat: int, rng: Random) -> Party:
    party = gathering.gather(1, Person(0), 30, 0)
    for number in range(1, players):
        party = gathering.join(party, Person(number))
    party = gathering.start(party, 0, rng, 0)
    while not party.status.is_over:
        views = [view_of_party(party, seat) for seat in range(players)]
        for seat, view in enumerate(views):
            party = rounds.pick(party, seat, (good_pick if seat == good_seat else casual_pick)(view, rng), 0)
    return party


def share_of_the_win(party: Party, seat: int) -> float:
    winners = [number for number, each in enumerate(party.seats) if each.rank == 1]
    return (seat in winners) / len(winners)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=400, help="for each size")
    games = parser.parse_args().games
    print("| Players | Sea | Each fleet | Median rounds | Longest | The good player wins | Times a fair share |")
    print("|---|---|---|---|---|---|---|")
    for players in range(FEWEST_PLAYERS, MOST_PLAYERS + 1):
        rng, rules = Random(players), rules_for(players)
        played = [play(players, game % players, rng) for game in range(games)]
        lengths = [len(party.sea.rounds) for party in played]
        wins = sum(share_of_the_win(party, game % players) for game, party in enumerate(played)) / games
        fleet = ", ".join(str(rules.fleet.lengths[ship]) for ship in ships_of(0, players))
        row = players, rules.grid, fleet, f"{median(lengths):g}", max(lengths), f"{wins:.0%}", f"{wins * players:.1f}"
        print("|", " | ".join(map(str, row)), "|", flush=True)


if __name__ == "__main__":
    main()
