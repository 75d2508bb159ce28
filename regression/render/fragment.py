"""A piece of a page that reads the same wherever it stands, so that it can be cached."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Fragment:
    html: str
    block: bool = True
    files: dict[str, bytes] = field(default_factory=dict)
    """What to write beside the page. The HTML links each as `./name`."""
    once: dict[str, str] = field(default_factory=dict)
    """HTML that a page needs one copy of, by key."""
