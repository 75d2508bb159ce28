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


def misnamed_files(own_folder: Path, theme: Theme) -> list[str]:
    """A warning for each file of the user's that nothing uses, and whose name is near one that would be used."""
    known = [name.removeprefix(SHIPPED_PREFIX) for name in theme.templates if name.startswith(SHIPPED_PREFIX)]
    known += ["assets/custom.css", "assets/custom.js"]
    mentions = "".join(template.text for template in theme.templates.values() if template.is_users)
    warnings = []
    for path in sorted(own_folder.rglob("[!._]*.*")):
        name = path.relative_to(own_folder).as_posix()
        is_new_table = name.startswith("article/tables/")  # which a post may ask for by name
        if name in known or (SHIPPED / name).exists() or name in mentions or is_new_table:
            continue
        from difflib import get_close_matches

        stems = get_close_matches(path.stem.lower(), {Path(each).stem for each in known}, cutoff=0.8)
        near = [each for each in known if Path(each).stem in stems]
        near = [each for each in near if each.endswith(path.suffix) or not name.startswith("assets/")]
        for meant in get_close_matches(name, near, n=1, cutoff=0):
            warnings.append(f'{path}: This file replaces nothing. Did you mean "{meant}"?')
    return warnings
