"""The one formula for duel ratings: Weng and Lin's, from openskill. `benchmarks/ratings.py` shows how it behaves."""

from openskill.models import BradleyTerryFull

from bot.game.training.puzzles import Rating

# Luck decides so much that nearly all players lie within 300 points, so one duel must say little.
NEWCOMER = Rating(1000, 100)
DUELS_TO_BE_SURE = 10
# With this `beta`, 400 points are odds of ten to one, as in chess. `tau` keeps a veteran's rating able to move.
_MODEL = BradleyTerryFull(beta=123, tau=3, gamma=lambda *_: 1)


def after_duel(winner: Rating, loser: Rating, *, thrown: bool = False) -> tuple[Rating, Rating]:
    """A thrown duel gives its winner nothing. It costs the loser as much as any, or leaving early would pay."""
    (won,), (lost,) = _MODEL.rate([[_MODEL.rating(*winner)], [_MODEL.rating(*loser)]])
    return winner if thrown else Rating(won.mu, won.sigma), Rating(lost.mu, lost.sigma)


def after_recorded_duel(own: Rating, recorded_points: int, *, won: bool) -> Rating:
    """The recording's owner is not rated again: one lucky hunt, met ten times, must not count ten times."""
    rival = own._replace(points=recorded_points)
    return after_duel(own, rival)[0] if won else after_duel(rival, own)[1]
