"""Checks that the manual's links, and the source files that it names, exist."""
import re
import sys
from pathlib import Path

PAGES = [Path("README.md"), Path("results/README.md"), *sorted(Path("docs").glob("*.md"))]


def prose(page: Path) -> str:
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.M | re.S)


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", prose(page), flags=re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def dead_ends(page: Path) -> list[str]:
    text = prose(page)
    sources = re.findall(r"`((?:core|apps|sim|bench|tests)/[a-z0-9_./-]*)`", text)
    dead = [source for source in sources if not Path(source).exists()]
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", text):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            dead.append(link)
    return [f"{page}: {end} does not exist" for end in dead]


if __name__ == "__main__":
    sys.exit("\n".join(line for page in PAGES for line in dead_ends(page)) or 0)
