"""Stylesheets and scripts, joined and named by their content."""

import re
from fnmatch import fnmatch
from hashlib import sha256
from pathlib import PurePosixPath

from regression.project.text import read_text
from regression.render.accent import accent_css
from regression.render.theme import Theme

_BUNDLES = {
    "site.css": ("base.css", "article.css", "site.css", "code.css", "accent.css", "custom.css"),
    "slides.css": ("base.css", "article.css", "site.css", "code.css", "slides.css", "accent.css", "custom.css"),
    "site.js": ("article/*.js", "site.js", "custom.js"),
    "slides.js": ("slides.js",),
    "search.js": ("search.js",),
}
_IMPORT = re.compile(r"^@import\b.*;", re.MULTILINE)


def hashed_name(name: str, content: bytes) -> str:
    path = PurePosixPath(name)
    return f"assets/{path.stem}-{sha256(content).hexdigest()[:10]}{path.suffix}"


def assets(theme: Theme, accent: str | None) -> tuple[dict[str, str], dict[str, bytes]]:
    """The path in the site of each asset's name, and the content at each path."""
    texts = {name: read_text(path) for name, path in theme.assets.items() if path.suffix in (".css", ".js")}
    if accent:
        texts["accent.css"] = accent_css(accent)
    paths, files, bundled = {}, {}, set()
    for bundle, patterns in _BUNDLES.items():
        parts = [name for pattern in patterns for name in sorted(texts) if fnmatch(name, pattern)]
        text = "\n".join(texts[name] for name in parts)
        # A browser heeds @import only at the top of a stylesheet.
        content = "".join([*_IMPORT.findall(text), _IMPORT.sub("", text)]).encode()
        paths[bundle] = hashed_name(bundle, content)
        files[paths[bundle]] = content
        bundled.update(parts)
    # The rest keep their names, so that a stylesheet can refer to them.
    for name, path in theme.assets.items():
        if name not in bundled and "/_" not in f"/{name}":
            paths[name] = f"assets/{name}"
            files[paths[name]] = path.read_bytes()
    return paths, files
