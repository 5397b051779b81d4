"""A throwaway PostgreSQL cluster on loopback. `python -m tests.postgres COMMAND…` runs a command beside one."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.process.support import free_port


def find_pg_ctl():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), key=lambda path: float(path.parts[-3]))
    return shutil.which("pg_ctl") or (debian[-1] if debian else None)


class Cluster:
    def __enter__(self):
        self._folder, self._port = tempfile.mkdtemp(), free_port()
        self._owner = "postgres" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.
        if self._owner:
            shutil.chown(self._folder, self._owner)
        self.url = f"postgresql://battleship@127.0.0.1:{self._port}/postgres"
        self._control("initdb", "-o", "--auth=trust --username=battleship --encoding=UTF8 --no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop(check=False)
        shutil.rmtree(self._folder)

    def start(self):
        options = f"-c listen_addresses=127.0.0.1 -c port={self._port} -c unix_socket_directories={self._folder}"
        self._control("start", "-l", "log", "-o", options)

    def stop(self, check=True):
        """As abruptly as a crash."""
        self._control("stop", "-m", "immediate", check=check)

    def _control(self, *arguments, check=True):
        command = [find_pg_ctl(), "-s", "-w", "-D", "data", *arguments]
        subprocess.run(command, cwd=self._folder, user=self._owner, check=check)


if __name__ == "__main__":
    if not find_pg_ctl():
        sys.exit("PostgreSQL is not installed: pg_ctl was not found.")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # So that the cluster is stopped too.
    with Cluster() as cluster:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"TEST_POSTGRES_URL": cluster.url}))
