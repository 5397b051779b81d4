"""A certificate that signs itself, for a server on loopback."""

import asyncio
import subprocess
from pathlib import Path


async def make_certificate(folder: Path, host: str) -> tuple[Path, Path]:
    """Returns its file, and its key's."""
    certificate, key = folder / "certificate.pem", folder / "key.pem"
    command = ["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes"]
    names = ["-subj", f"/CN={host}", "-addext", f"subjectAltName=DNS:{host}"]
    await asyncio.to_thread(
        subprocess.run, [*command, *names, "-keyout", key, "-out", certificate], check=True, capture_output=True
    )
    return certificate, key
