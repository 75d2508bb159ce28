"""Where a project's workflow installs lmsite from: a public address, or else a wheel inside the project."""

import json
import re
import subprocess
import sys
from importlib.metadata import distribution
from ipaddress import ip_address
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from regression.errors import InputError
from regression.starter.wheel import CHECKOUT, own_wheel

_ARCHIVES = (".whl", ".zip", ".tar.gz")


def install_source(named: str | None) -> tuple[str, dict[str, bytes]]:
    """The line for requirements.txt, and the files that it needs by their paths in the project."""
    address = _for_pip(named) if named else _installed_from()
    if address and _is_public(address):
        return f"lmsite @ {address}", {}
    name, wheel = _wheel_from(address) if named and address else own_wheel()
    return f"./vendor/{name}", {f"vendor/{name}": wheel}


def recorded_address(record: dict) -> str:
    """The address in a direct_url.json (https://packaging.python.org/specifications/direct-url/), pinned."""
    address, fragments = record["url"], []
    if vcs := record.get("vcs_info"):
        address = f"{vcs['vcs']}+{address}@{vcs['commit_id']}"
    elif checksum := record.get("archive_info", {}).get("hashes", {}).get("sha256"):
        fragments.append(f"sha256={checksum}")
    if subdirectory := record.get("subdirectory"):
        fragments.append(f"subdirectory={subdirectory}")
    return f"{address}#{'&'.join(fragments)}" if fragments else address


def _installed_from() -> str | None:
    record = None if CHECKOUT else distribution("lmsite").read_text("direct_url.json")
    return recorded_address(json.loads(record)) if record else None


def _for_pip(named: str) -> str:
    address = re.sub(r"^lmsite\s*@\s*", "", named.strip())
    if re.fullmatch(r"[a-z+]+://\S+", address):
        is_repository = address.startswith("http") and not re.split("[#?]", address)[0].endswith(_ARCHIVES)
        return f"git+{address}" if is_repository else address
    path = Path(address)
    if (path.is_file() and address.endswith(_ARCHIVES)) or (path / "pyproject.toml").is_file():
        return str(path.resolve())
    raise InputError(f'--source takes a URL, a wheel or a checkout of lmsite, and "{named}" is none of them.')


def _is_public(address: str) -> bool:
    """Whether GitHub's machines may reach it, with no secret in the address."""
    try:
        parts = urlsplit(address)
    except ValueError:
        return False
    host = parts.hostname or ""
    if parts.scheme not in ("https", "git+https") or "@" in parts.netloc or parts.query:
        return False
    try:
        return ip_address(host).is_global
    except ValueError:
        return "." in host and not host.endswith((".local", ".localhost", ".internal"))


def _wheel_from(source: str) -> tuple[str, bytes]:
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", folder, source]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", cwd=folder)
        if done.returncode:
            raise InputError(f"pip could not make a wheel from --source:\n{done.stderr.strip()}")
        for wheel in Path(folder).glob("lmsite-*.whl"):
            return wheel.name, wheel.read_bytes()
    raise InputError("--source names a package that is not lmsite.")
