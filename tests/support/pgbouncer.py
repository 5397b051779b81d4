"""A throwaway PgBouncer on loopback, in transaction mode, in front of one database."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import make_url

from tests.process.support import free_port

# Round robin, so that consecutive transactions really land on different server connections.
CONFIGURATION = """
[databases]
{url.database} = host={url.host} port={port} user={url.username} {password}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {listen_port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 3
min_pool_size = 3
server_round_robin = 1
"""


def find_pgbouncer():
    return shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")


@contextmanager
def pooled(database_url):
    """Yields the URL that leads through it."""
    url, listen_port = make_url(database_url), free_port()
    password = f"password={url.password}" if url.password else ""
    owner = "nobody" if os.geteuid() == 0 else None  # PgBouncer refuses to run as root.
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "pgbouncer.ini")
        file.write_text(
            CONFIGURATION.format(url=url, port=url.port or 5432, password=password, listen_port=listen_port)
        )
        if owner:
            shutil.chown(folder, owner)
        with subprocess.Popen([find_pgbouncer(), "--quiet", file], user=owner) as process:
            try:
                _wait_for(listen_port)
                yield url.set(host="127.0.0.1", port=listen_port).render_as_string(hide_password=False)
            finally:
                process.kill()


def _wait_for(port):
    for _ in range(1500):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.02)
    raise TimeoutError("PgBouncer did not start")
