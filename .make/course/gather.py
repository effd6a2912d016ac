"""Gathers the course into one folder for MkDocs, with every file that it links to.

usage: gather.py FOLDER

Pages of the manual go under manual/, and source files become pages under source/. So the site has
no link to the repository, wherever that may be.
"""
import html
import importlib
import re
import sys
from pathlib import Path

import formulas
import links

# These are imported by name because they have no type annotations.
pygments = importlib.import_module("pygments")
lexers = importlib.import_module("pygments.lexers")
formatters = importlib.import_module("pygments.formatters")

COURSE = Path("docs/course")
PICTURES = {".png", ".svg", ".gif"}
LESSON = re.compile(r"^Open \[the lesson\].* `topple (lessons/[\w-]+)`\.$", re.M)
SOURCE_PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>{name}</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,"><link rel="stylesheet" href="{top}/course.css">
<link rel="stylesheet" href="{top}/code.css">
<body class="source"><h2>{name}</h2>{code}</body></html>"""


def place_of(path: Path) -> Path:
    """Returns where a file of the project goes in the site."""
    if path.suffix != ".md" and path.suffix not in PICTURES:
        return Path("source", f"{str(path).lstrip('.')}.html")  # MkDocs skips hidden folders.
    return path.relative_to(COURSE) if path.is_relative_to(COURSE) else "manual" / path


def convert_page(path: Path, linked: list[Path]) -> str:
    def relink(link: re.Match[str]) -> str:
        target = links.target_of(link[3], path)
        if not target.is_file():
            return link[2]  # A folder has no page.
        linked.append(target)
        address = links.relative(place_of(target), place_of(path))
        return f"{link[1]}[{link[2]}]({address}{link[4] or ''})"

    text = path.read_text(encoding="utf-8")
    if path.is_relative_to(COURSE):
        text = formulas.COMMENT.sub("", text).replace("<details>", '<details markdown="1">')
        text = LESSON.sub(r'\g<0>\n\n<div class="lesson" data-scene="\1"></div>', text)
    return links.LINK.sub(relink, text)


def convert_source(path: Path) -> str:
    text = path.read_text(encoding="utf-8")
    lexer = lexers.find_lexer_class_for_filename(path.name, text) or lexers.TextLexer
    code = pygments.highlight(text, lexer(), formatters.HtmlFormatter())
    top = links.relative(Path(), place_of(path))
    return SOURCE_PAGE.format(name=html.escape(str(path)), top=top, code=code)


def main(folder: Path) -> None:
    waiting, done = sorted(COURSE.glob("*.md")), set()
    while waiting:
        path = waiting.pop()
        if path in done:
            continue
        done.add(path)
        copy = folder / place_of(path)
        copy.parent.mkdir(parents=True, exist_ok=True)
        if path.suffix in PICTURES:
            copy.write_bytes(path.read_bytes())
        else:
            text = convert_page(path, waiting) if path.suffix == ".md" else convert_source(path)
            copy.write_text(text, encoding="utf-8")
    colors = formatters.HtmlFormatter(style="vs").get_token_style_defs(".highlight")
    (folder / "code.css").write_text("\n".join(colors), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
