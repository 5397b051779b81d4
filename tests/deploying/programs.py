"""What these tests need of the machine, and the manual's commands."""

import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]
STAND_INS = Path(__file__).parent / "stand_ins"
BASE_IMAGE = re.search(r"FROM (\S+)", (ROOT / "Dockerfile").read_text())[1]
RELEASE_1_0 = "ea45ab1"

# The base image's sitecustomize, so that a bot which misreads its URL settings fails instead of dialling out.
ONLY_PIP_DIALS_OUT = """
import socket, sys

def _loopback_only(host, *args, _resolve=socket.getaddrinfo, **kwargs):
    if host not in (None, "localhost", "127.0.0.1", "::1"):
        raise OSError(f"{host} is not on loopback")
    return _resolve(host, *args, **kwargs)

if any(word.endswith("bin/battleship") for word in sys.orig_argv):
    socket.getaddrinfo = _loopback_only
"""


def output_of(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.strip()


def recipe(way, step):
    manual = (ROOT / "docs/deploying.md").read_text(encoding="utf-8")
    return _first_commands(_section(_section(manual, f"## {way}"), f"### {step}"))


def released_recipe(way):
    manual = output_of("git", "show", f"{RELEASE_1_0}:docs/deploying.md", cwd=ROOT)
    return _first_commands(_section(manual, f"## {way}"))


def _section(text, heading):
    level = heading.split()[0]
    return text.split(f"\n{heading}\n")[1].split(f"\n{level} ")[0]


def _first_commands(text):
    return re.search(r"```sh\n(.*?)```", text, re.DOTALL)[1]
