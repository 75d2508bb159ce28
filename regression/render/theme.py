"""The templates and assets, read once, with the user's own in place of the shipped ones."""

from dataclasses import dataclass
from pathlib import Path

from regression.project.text import read_text

_PACKAGE = Path(__file__).resolve().parents[1]
# A checkout comes first, because an editable install may hold a stale copy inside the package.
_IN_CHECKOUT = _PACKAGE.parent / "templates"
SHIPPED = _IN_CHECKOUT if (_PACKAGE.parent / "build.py").is_file() else _PACKAGE / "templates"
SHIPPED_PREFIX = "lmsite/"
"""Names a shipped template even where it is replaced, so that its replacement can extend it."""


@dataclass(frozen=True)
class Template:
    text: str
    file: str
    is_users: bool


@dataclass(frozen=True, eq=False)
class Theme:
    templates: dict[str, Template]
    assets: dict[str, Path]

    @property
    def texts(self) -> dict[str, str]:
        return {name: template.text for name, template in self.templates.items()}


def read_theme(own_folder: Path) -> Theme:
    templates, assets = {}, {}
    for folder in (SHIPPED,) if own_folder.resolve() == SHIPPED else (SHIPPED, own_folder):
        for path in sorted(folder.rglob("*")):
            name = path.relative_to(folder).as_posix()
            if not path.is_file() or "/." in f"/{name}":
                continue
            if name.startswith("assets/"):
                assets[name.removeprefix("assets/")] = path
            elif folder is SHIPPED:
                templates[name] = templates[SHIPPED_PREFIX + name] = Template(read_text(path), str(path), False)
            elif name in templates or path.suffix in (".html", ".xml", ".svg", ".txt", ".jinja"):
                templates[name] = Template(read_text(path), str(path), True)
    return Theme(templates, assets)
