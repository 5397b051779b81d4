import os
from contextlib import closing, contextmanager

import pytest

from tests.deploying.hosts import DockerHost, LinuxHost
from tests.loopback.server import Discord


@pytest.fixture(autouse=True)
def _base_image():
    """With the variable set, nothing skips: a program that is missing fails its test."""
    if not os.environ.get("HAS_BASE_IMAGE"):
        pytest.skip("The recipes of docs/deploying.md: run .ci/image")


@pytest.fixture
async def discord():
    async with Discord() as served:
        yield served
    assert served.faults == []


@contextmanager
def watched(host):
    with closing(host):
        yield host
        log = host.log
    print(log)
    assert "Traceback" not in log


@pytest.fixture
def docker(discord, tmp_path):
    with watched(DockerHost(discord, tmp_path)) as host:
        yield host


@pytest.fixture
def linux(discord, tmp_path):
    with watched(LinuxHost(discord, tmp_path)) as host:
        yield host
