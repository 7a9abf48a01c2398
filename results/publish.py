"""Writes results/ from the measurements of measure.sh. Usage: publish.py MEASURED_FOLDER

The files of templates/ are Jinja templates. Each plot and CSV file that they show or link is
copied to plots/ or data/.
"""

import csv
import datetime
import json
import operator
import os
import platform
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path
from typing import Any

import jinja2

RESULTS = Path(__file__).parent
LINE_WIDTH = 100


class Measurements:
    """What a template may ask for."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.shown: list[str] = []

    def part(self, name: str) -> Any:
        """What a command printed with --json."""
        return json.loads((self.folder / f"{name}.json").read_text())

    def data(self, name: str) -> str:
        self.shown.append(f"data/{name}.csv")
        return f"[{name}.csv](data/{name}.csv)"

    def plot(self, name: str, description: str) -> str:
        self.shown.append(f"plots/{name}.svg")
        return f"![{description}](plots/{name}.svg)"

    def commands(self) -> str:
        return "".join(step.read_text() for step in sorted(self.folder.glob("steps/*.txt")))

    def figures(self) -> list[dict[str, str]]:
        """The rows of every benchmark section."""
        return [
            {"section": path.name.removeprefix("speed-").removesuffix("_figures.csv"), **row}
            for path in sorted(self.folder.glob("speed-*_figures.csv"))
            for row in csv.DictReader(path.read_text().splitlines())
        ]


def number(value: float | None, decimals: int = 0) -> str:
    return "(not measured)" if value is None else f"{value:,.{decimals}f}"


def rough(value: float | None) -> str:
    """Three significant digits."""
    if value is None:
        return number(None)
    rounded = float(f"{value:.3g}")
    return number(rounded) if rounded >= 100 else f"{rounded:#.3g}"


def percent(share: float, decimals: int = 1) -> str:
    return f"{100 * share:.{decimals}f}%"


def pick(items: list[dict[str, Any]], **wanted: object) -> dict[str, Any]:
    """The one item that has these values."""
    (found,) = (item for item in items if wanted.items() <= item.items())
    return found


def trees() -> list[tuple[str, str]]:
    """The name of each kept tree, and whether it is proven, from the table that lists them."""
    table = (RESULTS / "trees/README.md").read_text()
    return re.findall(r"^\| \[(.*?)\.tree\].*\| (.*) \|$", table, flags=re.MULTILINE)


def machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    compiler = subprocess.check_output([os.environ.get("CC", "cc"), "--version"], text=True)
    return (
        f"{len(os.sched_getaffinity(0))} cores of an {model[1] if model else platform.machine()}"
        f" with {memory:.0f} GiB, under Linux {platform.release().split('-')[0]},"
        f" built by {compiler.splitlines()[0]}"
    )


def rewrap(block: str) -> str:
    """Fills a paragraph or a list again, since its figures have changed its lines."""
    if re.match(r"[|#!]|```", block):
        return block
    return "\n".join(
        textwrap.fill(
            " ".join(item.split()),
            LINE_WIDTH,
            subsequent_indent="  " if item.startswith("- ") else "",
            break_long_words=False,
            break_on_hyphens=False,
        )
        for item in re.split(r"\n(?=- )", block)
    )


def render(name: str, measured: Measurements) -> str:
    jinja = jinja2.Environment(
        loader=jinja2.FileSystemLoader(RESULTS / "templates"),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
    )
    jinja.filters.update(number=number, rough=rough, percent=percent, pick=pick)
    jinja.tests.update(containing=operator.contains)
    text = jinja.get_template(name).render(
        part=measured.part,
        data=measured.data,
        plot=measured.plot,
        figures=measured.figures(),
        trees=trees(),
        optima=list(csv.DictReader((RESULTS / "optima.csv").read_text().splitlines())),
        machine=machine(),
        today=datetime.date.today(),
    )
    return "\n\n".join(map(rewrap, re.split(r"\n\n+", text.strip()))) + "\n"


def write_data(measured: Measurements) -> None:
    for folder in ("data", "plots"):
        shutil.rmtree(RESULTS / folder, ignore_errors=True)
        (RESULTS / folder).mkdir()
    for name in measured.shown:
        shutil.copyfile(measured.folder / Path(name).name, RESULTS / name)
    (RESULTS / "data/commands.txt").write_text(measured.commands())
    figures = measured.figures()
    with (RESULTS / "data/benchmarks.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, list(figures[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(figures)


def main() -> None:
    measured = Measurements(Path(sys.argv[1]))
    # Both are rendered first, so that a missing measurement leaves every file as it was.
    report = render("report.md", measured)
    headlines = render("headlines.md", measured)
    missing = [name for name in measured.shown if not (measured.folder / Path(name).name).exists()]
    if missing:
        sys.exit(f"publish.py: not measured: {', '.join(missing)}")
    write_data(measured)
    (RESULTS / "README.md").write_text(report)

    readme = RESULTS.parent / "README.md"
    marks = r"(?<=<!-- from make results -->\n).*?(?=<!-- end -->)"
    readme.write_text(re.sub(marks, lambda _: headlines, readme.read_text(), flags=re.DOTALL))
    print(f"wrote {RESULTS}/README.md")


if __name__ == "__main__":
    main()
