"""Runs Caddy and nginx on loopback as the manual configures them. Only ports, paths and the certificate differ."""

import asyncio
import os
import re
import shutil
import socket
from contextlib import asynccontextmanager
from pathlib import Path

from tests.process.support import until

MANUAL = (Path(__file__).parents[2] / "docs/web-hosting.md").read_text("utf-8")
HOST, USUAL_UPSTREAM = "play.example.com", "127.0.0.1:8765"
PROGRAMS = {"caddy": shutil.which("caddy"), "nginx": shutil.which("nginx") or shutil.which("/usr/sbin/nginx")}

# So it asks no certificate authority for anything, leaves the trust store alone, and opens no other port.
CADDY_OPTIONS = """{
    admin off
    auto_https off
    ocsp_stapling off
    skip_install_trust
    default_bind 127.0.0.1
}
"""
NGINX_AROUND = """
daemon off;
master_process off;
pid {folder}/nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path {folder}/body;
    proxy_temp_path {folder}/proxy;
    fastcgi_temp_path {folder}/fastcgi;
    uwsgi_temp_path {folder}/uwsgi;
    scgi_temp_path {folder}/scgi;
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate {certificate};
        ssl_certificate_key {key};
        {location}
    }}
}}
"""


def manuals_setting(name):
    return re.search(rf"^{name}=(.+)$", MANUAL, re.MULTILINE)[1]


def _block_with(words):
    (block,) = (block for block in re.findall(r"^```\w*\n(.*?)^```$", MANUAL, re.M | re.S) if words in block)
    return block


def _replaced(text, old, new):
    assert text.count(old) == 1, f"the manual no longer has {old!r}"
    return text.replace(old, new)


def _under_a_path(directive):
    return re.search(rf"`({directive} /\w+\*?)`", MANUAL)[1] + " "


def _caddy(folder, port, upstream, certificate, key, has_path):
    site = _replaced(_block_with("reverse_proxy"), USUAL_UPSTREAM, upstream)
    site = _replaced(site, f"{HOST} {{", f"{HOST}:{port} {{\n    tls {certificate} {key}")
    if has_path:
        site = _replaced(site, "reverse_proxy ", _under_a_path("reverse_proxy"))
    (folder / "Caddyfile").write_text(CADDY_OPTIONS + site, "utf-8")
    return "run", "--config", folder / "Caddyfile"


def _nginx(folder, port, upstream, certificate, key, has_path):
    location = _replaced(_block_with("proxy_pass"), USUAL_UPSTREAM, upstream)
    if has_path:
        location = _replaced(location, "location / ", _under_a_path("location"))
    whole = NGINX_AROUND.format(folder=folder, port=port, certificate=certificate, key=key, location=location)
    (folder / "nginx.conf").write_text(whole, "utf-8")
    return "-e", "stderr", "-p", folder, "-c", folder / "nginx.conf"


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@asynccontextmanager
async def reverse_proxy(program, folder, url, site_port, certificate, key):
    """Serves `url` from the site at `site_port`. What the program says is in the test's captured output."""
    configure = {"caddy": _caddy, "nginx": _nginx}[program]
    arguments = configure(folder, url.port, f"127.0.0.1:{site_port}", certificate, key, url.path != "/")
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder)}  # Where Caddy keeps its state.
    process = await asyncio.create_subprocess_exec(PROGRAMS[program], *arguments, cwd=folder, env=environment)
    try:
        await until(lambda: process.returncode is not None or _is_listening(url.port))
        assert process.returncode is None, f"{program} did not start"
        yield
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()
