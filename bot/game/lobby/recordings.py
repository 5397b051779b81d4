"""Which recording a search meets. The choice knows nothing of a hunt's length or result, which would bias it."""

from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

RECORDING_LIFE_S = 90 * 86_400
# Each in rating points.
MET_LATELY_COSTS, A_DAYS_AGE_COSTS, A_GUESTS_COSTS = 300, 5, 400


class Recording(Protocol):
    @property
    def owner_id(self) -> int: ...

    @property
    def rating(self) -> int: ...

    @property
    def by_guest(self) -> bool: ...

    @property
    def recorded_at(self) -> int: ...


AnyRecording = TypeVar("AnyRecording", bound=Recording)


def best_recording(
    rating: int, recordings: Iterable[AnyRecording], met_lately: Sequence[int], now: int
) -> AnyRecording | None:
    """The best mix of a near rating, a new face and a recent date. A guest's gives no rated duel."""

    def cost(recording: Recording) -> float:
        distance = abs(recording.rating - rating)
        familiarity = MET_LATELY_COSTS * met_lately.count(recording.owner_id)
        age = A_DAYS_AGE_COSTS * (now - recording.recorded_at) / 86_400
        return distance + familiarity + age + (A_GUESTS_COSTS if recording.by_guest else 0)

    return min(recordings, key=cost, default=None)
