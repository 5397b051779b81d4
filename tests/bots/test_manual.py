"""docs/bots.md and its example, as a newcomer meets them."""

import ast
import asyncio
import json
import re
import shutil
import socket
import sys
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from bot.web.local import HOST, USUAL_PORT
from bot.web.v1.description import description
from bot.web.v1.errors import STATUSES
from bot.web.v1.routes import Aims, Outcomes
from tests.loopback.process import LOOPBACK_ONLY, clean_environment, kill_family
from tests.process.support import free_port
from tests.web.support import on_sqlite_alone, served

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "hunter.py"
MANUAL = (ROOT / "docs" / "bots.md").read_text(encoding="utf-8")
WITHOUT_PROXIES = {name: value for name, value in clean_environment().items() if not name.lower().endswith("_proxy")}


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)


@pytest.fixture
def deaf_address():
    """This test's own port, at which nothing listens."""
    with socket.socket() as held:
        held.bind((HOST, 0))
        yield f"http://{HOST}:{held.getsockname()[1]}"


def start(*command, **options):
    pipe = asyncio.subprocess.PIPE
    return asyncio.create_subprocess_exec(
        *command, stdin=pipe, stdout=pipe, stderr=asyncio.subprocess.STDOUT, **options
    )


async def run(*command, **options):
    process = await start(*command, **options)
    try:
        printed, _ = await asyncio.wait_for(process.communicate(), 180)
    finally:
        await kill_family(process.pid)
    assert b"Traceback" not in printed, printed.decode()
    return process.returncode, printed.decode()


def test_the_example_is_short_and_needs_only_the_standard_library():
    source = EXAMPLE.read_text(encoding="utf-8")
    nodes = list(ast.walk(ast.parse(source)))
    modules = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    modules += [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    assert {module.partition(".")[0] for module in modules} <= sys.stdlib_module_names
    assert len(source.splitlines()) < 60
    assert f'"http://{HOST}:{USUAL_PORT}"' in source


def test_the_manual_has_every_route_and_error():
    paths = description()["paths"]
    routes = {f"{method.upper()} /api/v1{path}" for path, methods in paths.items() for method in methods}
    assert set(re.findall(r"^\| `(\w+ /\S+)`", MANUAL, re.MULTILINE)) == routes | {"GET /api/v1/openapi.json"}
    errors = re.findall(r"^\| (\d+) \| `(\w+)`", MANUAL, re.MULTILINE)
    assert {code: int(status) for status, code in errors} == STATUSES


def test_the_manuals_request_and_answer_have_the_apis_form():
    request, answer = blocks("json")
    assert Aims.model_validate_json(request).model_dump() == json.loads(request)
    assert TypeAdapter(Outcomes).validate_json(answer, strict=True) == json.loads(answer)


def test_the_commands_for_windows_differ_only_in_spelling():
    (windows,) = blocks("powershell")
    respelled = re.sub(r"\$TOKEN = (.*)", r"TOKEN=$(\1)", windows).replace("\\", "/").replace("Scripts", "bin")
    assert respelled in blocks("sh")


async def test_the_example_says_when_the_site_is_not_running(deaf_address):
    code, printed = await run(sys.executable, EXAMPLE, "bsb_0", "1", deaf_address, env=WITHOUT_PROXIES)
    assert f"No answer from {deaf_address}. Is `battleship web` running" in printed
    assert code == 1


@on_sqlite_alone()[0]
async def test_the_example_reaches_this_computer_with_a_proxy_set(service, deaf_address):
    _, token = await service.bots.create(None, "Hunter")
    environment = WITHOUT_PROXIES | {"http_proxy": deaf_address}
    async with served(service) as address:
        _, printed = await run(sys.executable, EXAMPLE, token, "1", str(address), env=environment)
    assert "guesses over 1 boards. Place: none yet" in printed


@pytest.mark.slow
@pytest.mark.skipif(
    sys.platform == "win32" or not shutil.which("curl"), reason="The manual's commands: needs sh and curl"
)
async def test_the_manuals_commands_lead_to_a_place_on_the_ladder(tmp_path):
    """On a free port, and with the tests' own installation in place of the first step."""
    port = str(free_port())
    install, site, *second_terminal = (block.replace(str(USUAL_PORT), port) for block in blocks("sh"))
    assert "pip install" in install
    (tmp_path / ".venv").symlink_to(sys.prefix)
    shutil.copytree(EXAMPLE.parent, tmp_path / "examples")
    (tmp_path / "sitecustomize.py").write_text(LOOPBACK_ONLY)
    settings = {"BATTLESHIP_HOME": str(tmp_path), "PYTHONPATH": str(tmp_path), "BROWSER": "true"}
    place = {"cwd": tmp_path, "env": WITHOUT_PROXIES | settings}
    server = await start("sh", "-ec", site, **place)
    try:
        assert b"Play at this private link" in await asyncio.wait_for(server.stdout.readline(), 120)
        code, printed = await run("sh", "-ec", "".join(second_terminal), **place)
    finally:
        await kill_family(server.pid)
        await server.communicate()
    assert code == 0, printed
    assert re.search(r"guesses over 200 boards\. Place: [2-4]\n", printed)
    assert re.search(r"[2-4]\. .*'Hunter \[bot]'", printed)
    assert '"kind":"ladder","is_over":false' in printed
