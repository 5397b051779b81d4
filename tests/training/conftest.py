import pytest

from bot.service.training import stock
from bot.service.workers.lanes import Lane


@pytest.fixture(autouse=True)
def _small_batches(monkeypatch):
    """Made on a thread, since starting a worker process takes longer than a whole test."""
    monkeypatch.setattr(stock, "BATCH_LANE", Lane.QUICK)
    monkeypatch.setattr(stock, "GAMES_PER_BATCH", 12)
    monkeypatch.setattr(stock, "RESERVE", 2)
