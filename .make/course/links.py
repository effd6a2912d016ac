"""The links from a Markdown page to other files of the project."""
import os
import re
from pathlib import Path

# The groups are the "!" of a picture, the text, the path and the anchor.
LINK = re.compile(r"(!?)\[([^\[\]]*)\]\((?!https?:)([^\s)#]*)(#[^\s)]*)?\)")


def relative(target: Path, page: Path) -> str:
    return os.path.relpath(target, page.parent)


def target_of(path: str, page: Path) -> Path:
    return Path(os.path.normpath(page.parent / path)) if path else page


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return {"#" + re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings}


def dead_links(page: Path) -> list[str]:
    dead = []
    for _, _, path, anchor in LINK.findall(page.read_text(encoding="utf-8")):
        target = target_of(path, page)
        if not target.exists() or anchor and anchor not in anchors(target):
            dead.append(path + anchor)
    return dead
