"""Packs the running program as a wheel, with no network and no need of the source that it was installed from.

The format: https://packaging.python.org/specifications/binary-distribution-format/
"""

import tomllib
from base64 import urlsafe_b64encode
from hashlib import sha256
from importlib.metadata import distribution
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from regression import __version__
from regression.pipeline.keys import PACKAGE
from regression.render.theme import SHIPPED

CHECKOUT = None if SHIPPED.is_relative_to(PACKAGE) else PACKAGE.parent
_INFO = f"lmsite-{__version__}.dist-info"
_TAG = "py3-none-any"


def own_wheel() -> tuple[str, bytes]:
    """Its name and content. The same code always gives the same bytes."""
    files = _files_in(PACKAGE, "regression") | _files_in(SHIPPED, "regression/templates")
    files[f"{_INFO}/METADATA"] = _metadata().encode()
    files[f"{_INFO}/WHEEL"] = f"Wheel-Version: 1.0\nGenerator: lmsite\nRoot-Is-Purelib: true\nTag: {_TAG}\n".encode()
    files[f"{_INFO}/entry_points.txt"] = b"[console_scripts]\nlmsite = regression.cli:main\n"
    record = [f"{name},sha256={_checksum(content)},{len(content)}\n" for name, content in files.items()]
    files[f"{_INFO}/RECORD"] = "".join([*record, f"{_INFO}/RECORD,,\n"]).encode()
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, content in files.items():
            entry = ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, ZIP_DEFLATED)
    return f"lmsite-{__version__}-{_TAG}.whl", packed.getvalue()


def _files_in(folder: Path, prefix: str) -> dict[str, bytes]:
    """Without compiled files, which hold this machine's paths."""
    names = {f"{prefix}/{path.relative_to(folder).as_posix()}": path for path in sorted(folder.rglob("*"))}
    wanted = (name for name, path in names.items() if path.is_file() and "/." not in name and "__pycache__" not in name)
    return {name: names[name].read_bytes() for name in wanted}


def _metadata() -> str:
    if not CHECKOUT:
        return distribution("lmsite").read_text("METADATA") or ""
    # A checkout may not be installed, or may have changed since it was.
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"]
    lines = ["Metadata-Version: 2.1", "Name: lmsite", f"Version: {__version__}"]
    lines += [f"Requires-Python: {project['requires-python']}"]
    return "\n".join([*lines, *(f"Requires-Dist: {library}" for library in project["dependencies"]), ""])


def _checksum(content: bytes) -> str:
    return urlsafe_b64encode(sha256(content).digest()).decode().rstrip("=")
