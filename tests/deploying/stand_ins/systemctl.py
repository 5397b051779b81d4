#!/usr/bin/python3
"""Stands in for systemctl in a test's chroot. It runs a unit's command with its user, folder and environment."""

import os
import pwd
import shlex
import shutil
import signal
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path

UNIT = Path("/etc/systemd/system/battleship.service")
LOADED = Path("/run/battleship.service")  # As systemd does, it keeps to the unit as it was until `daemon-reload`.
PID = Path("/run/battleship.pid")


def directives():
    found = defaultdict(list)
    for line in LOADED.read_text().splitlines():
        name, _, value = line.partition("=")
        found[name].append(value)
    return found


def start():
    if PID.exists():
        return
    unit = directives()
    user = pwd.getpwnam(unit["User"][0])
    state = Path("/var/lib", unit["StateDirectory"][0])
    state.mkdir(exist_ok=True)
    state.chmod(int(unit["StateDirectoryMode"][0], 8))
    os.chown(state, user.pw_uid, user.pw_gid)
    from_files = [line for file in unit["EnvironmentFile"] for line in Path(file).read_text().splitlines()]
    lines = ["PATH=/usr/bin", "LANG=C.UTF-8", f"HOME={user.pw_dir}", *unit["Environment"], *from_files]
    with open("/var/log/battleship.log", "a") as journal:
        service = subprocess.Popen(
            shlex.split(unit["ExecStart"][0]),
            cwd=unit["WorkingDirectory"][0],
            env=dict(line.split("=", 1) for line in lines),
            user=user.pw_uid,
            group=user.pw_gid,
            extra_groups=[],
            stdin=subprocess.DEVNULL,
            stdout=journal,
            stderr=journal,
            start_new_session=True,
        )
    PID.write_text(str(service.pid))


def stop():
    pid = int(PID.read_text())
    PID.unlink()
    os.kill(pid, signal.SIGTERM)
    for _ in range(int(directives()["TimeoutStopSec"][0]) * 10):
        time.sleep(0.1)
        if not Path(f"/proc/{pid}/cwd").exists():
            return
    sys.exit("The service did not stop within TimeoutStopSec.")


def load():
    shutil.copy(UNIT, LOADED)


STEPS = {
    "enable --now battleship": (load, start),
    "daemon-reload": (load,),
    "start battleship": (start,),
    "stop battleship": (stop,),
    "restart battleship": (stop, start),
}

if __name__ == "__main__":
    for step in STEPS[" ".join(sys.argv[1:])]:
        step()
