"""Simulates parties of every size: how long they last, and how often one good player beats the casual ones."""

import argparse
from collections import Counter
from math import log
from random import Random
from statistics import median, quantiles

from bot.ai.opponents.simple import next_to_wounds
from bot.ai.party.picks import casual_pick
from bot.game.board.grid import Cell, cells_of, union
from bot.game.match.states import Person
from bot.game.party import gathering, rounds
from bot.game.party.party import Party
from bot.game.party.round_time import BRISK_ROUND_S, DEFAULT_ROUND_S
from bot.game.party.sizes import FEWEST_PLAYERS, MOST_PLAYERS, rules_for, ships_of
from bot.game.party.view import PartyView, view_of_party

FRIENDS, SLOW_SEAT = 5, 4
SLOW_PICK_S = 18  # A median.
SPREAD = 0.5  # Of the logarithm of a pick's time: two in three take from 0.6 to 1.6 times the median.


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


def begun(players: int, round_s: int, rng: Random) -> Party:
    party = gathering.gather(1, Person(0), round_s, 0)
    for number in range(1, players):
        party = gathering.join(party, Person(number))
    return gathering.start(party, 0, rng, 0)


def play(players: int, good_seat: int, rng: Random) -> Party:
    party = begun(players, DEFAULT_ROUND_S, rng)
    while not party.status.is_over:
        views = [view_of_party(party, seat) for seat in range(players)]
        for seat, view in enumerate(views):
            party = rounds.pick(party, seat, (good_pick if seat == good_seat else casual_pick)(view, rng), 0)
    return party


def timed_round(party: Party, usual_pick_s: int, good_players: int, rng: Random) -> Party:
    """Nobody hurries for a last call, and a pick that comes too late is lost."""
    began_at, progress = party.clock.deadline - party.clock.turn_s, party.progress
    medians_s = [SLOW_PICK_S if seat == SLOW_SEAT else usual_pick_s for seat in party.people]
    times = [began_at + round(rng.lognormvariate(log(median_s), SPREAD)) for median_s in medians_s]
    for now, seat in sorted(zip(times, party.people, strict=True)):
        if now >= party.clock.deadline:
            break
        choose = good_pick if seat < good_players else casual_pick
        party = rounds.pick(party, seat, choose(view_of_party(party, seat), rng), now)
        if party.progress != progress:
            return party
    return rounds.on_the_clock(party, party.clock.deadline)


def timed_party(round_s: int, usual_pick_s: int, good_players: int, rng: Random) -> Party:
    party = begun(FRIENDS, round_s, rng)
    while not party.status.is_over:
        party = timed_round(party, usual_pick_s, good_players, rng)
    return party


def minutes(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))


def print_pace(games: int) -> None:
    print("| A usual pick | Good players | Last call | Median game | 9 in 10 | The four fire | The slow one fires |")
    print("|---|---|---|---|---|---|---|")
    brisk, too_long = BRISK_ROUND_S, BRISK_ROUND_S + 1
    cases = (5, 1, too_long), (5, 1, brisk), (5, 0, brisk), (3, 1, brisk), (8, 1, brisk)
    for usual_pick_s, good_players, round_s in cases:
        rng = Random(usual_pick_s)
        played = [timed_party(round_s, usual_pick_s, good_players, rng) for _ in range(games)]
        lengths_s = [party.ended_at for party in played]
        all_rounds = [shots for party in played for shots in party.sea.rounds]
        fired = Counter(seat for shots in all_rounds for seat, cell in enumerate(shots) if cell is not None)
        slow_share = fired.pop(SLOW_SEAT, 0) / len(all_rounds)
        usual_share = fired.total() / len(fired) / len(all_rounds)
        row = (
            f"{usual_pick_s} s",
            str(good_players),
            "Yes" if round_s <= BRISK_ROUND_S else "No",
            minutes(median(lengths_s)),
            minutes(quantiles(lengths_s, n=10)[-1]),
            f"{usual_share:.0%}",
            f"{slow_share:.0%}",
        )
        print("|", " | ".join(row), "|", flush=True)


def share_of_the_win(party: Party, seat: int) -> float:
    winners = [number for number, each in enumerate(party.seats) if each.rank == 1]
    return (seat in winners) / len(winners)


def print_sizes(games: int) -> None:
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=400, help="for each row")
    parser.add_argument("--pace", action="store_true", help="time five players, one of whom is slow")
    arguments = parser.parse_args()
    (print_pace if arguments.pace else print_sizes)(arguments.games)


if __name__ == "__main__":
    main()
