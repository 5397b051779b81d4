"""python.org's Python for macOS comes without certificates, though the system has them."""

import os
import ssl
from pathlib import Path

SYSTEM_BUNDLE = Path("/etc/ssl/cert.pem")


def borrow_system_certificates() -> None:
    """Must run before aiohttp is imported, since that loads the certificates once."""
    own = ssl.get_default_verify_paths()
    has_its_own = own.cafile or (own.capath and os.listdir(own.capath))
    if not has_its_own and SYSTEM_BUNDLE.is_file():
        os.environ.setdefault(own.openssl_cafile_env, str(SYSTEM_BUNDLE))
