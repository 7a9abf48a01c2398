"""Writes results/ from the measurements of measure.sh. Usage: publish.py MEASURED_FOLDER

In the files of templates/, each {{ expression }} is replaced by its value. The expressions may use
the functions below, and every file that they draw on is copied to data/ or plots/.
"""

import csv
import datetime
import json
import os
import platform
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path
from types import SimpleNamespace

RESULTS = Path(__file__).parent
MEASURED = Path(sys.argv[1])
LINE_WIDTH = 100

used: dict[Path, Path] = {}


def keep(name: str, folder: str) -> Path:
    used[RESULTS / folder / name] = MEASURED / name
    return MEASURED / name


def part(name: str) -> SimpleNamespace:
    """What a command printed with --json."""
    text = (MEASURED / f"{name}.json").read_text()
    return json.loads(text, object_hook=lambda keys: SimpleNamespace(**keys))


def speed(section: str) -> SimpleNamespace:
    return part(f"speed-{section}")


def pick(items: list, **wanted: object) -> SimpleNamespace:
    """The one item that has these values."""
    (found,) = (i for i in items if all(getattr(i, k) == v for k, v in wanted.items()))
    return found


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


def table(header: list[str], rows: list[list]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)


def data(name: str) -> str:
    """A link to a CSV file."""
    keep(f"{name}.csv", "data")
    return f"[{name}.csv](data/{name}.csv)"


def plot(name: str, description: str) -> str:
    keep(f"{name}.svg", "plots")
    return f"![{description}](plots/{name}.svg)"


def quantity(value: str, unit: str) -> str:
    """A value from a CSV file, with the decimals that it has there."""
    decimals = len(value.partition(".")[2])
    return f"{number(float(value) if value else None, decimals)} {unit}".strip()


def figures(section: str) -> str:
    """The table of one benchmark section."""
    with keep(f"speed-{section}_figures.csv", "data").open(newline="") as file:
        rows = [
            [
                row["measure"],
                quantity(row["value"], row["unit"]),
                f"{row['target']}: {row['verdict']}" if row["target"] else "",
            ]
            for row in csv.DictReader(file)
        ]
    return table(["Measure", "Value", "Target"], rows)


def commands(*steps: str) -> str:
    lines = "".join((MEASURED / "steps" / f"{step}.txt").read_text() for step in steps)
    return f"```sh\n{lines}```"


def guesses(digits: int, solver: str) -> SimpleNamespace:
    return pick(pick(part("solve-growth").sizes, digits=digits).solvers, name=solver)


def mean_guesses(digits: int, solver: str) -> str:
    result = guesses(digits, solver)
    return f"{result.mean:.2f} ± {result.mean_error:.2f}" if result.sampled else f"{result.mean:.3f}"


def trees() -> list[tuple[str, SimpleNamespace]]:
    return [(t.name, part(f"verify-{t.stem}")) for t in sorted(RESULTS.glob("trees/*.tree"))]


def best_tree(digits: int) -> SimpleNamespace:
    return pick([tree for _, tree in trees()], digits=digits)


def compared(server: str, clients: int, measure: str) -> float | None:
    return getattr(pick(part("compare").results, server=server, clients=clients), measure).median


def machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    compiler = subprocess.check_output([os.environ.get("CC", "cc"), "--version"], text=True)
    return (
        f"{len(os.sched_getaffinity(0))} cores of an {model[1] if model else platform.machine()}"
        f" with {memory:.0f} GiB, under Linux {platform.release().split('-')[0]},"
        f" built by {compiler.splitlines()[0]}"
    )


def today() -> str:
    return datetime.date.today().isoformat()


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


def render(name: str) -> str:
    template = (RESULTS / "templates" / name).read_text()
    text = re.sub(r"\{\{(.*?)\}\}", lambda m: str(eval(f"({m[1]})")), template, flags=re.DOTALL)
    return "\n\n".join(map(rewrap, text.strip().split("\n\n"))) + "\n"


def main() -> None:
    # Both are rendered first, so that a missing measurement leaves every file as it was.
    report = render("report.md")
    headlines = render("headlines.md")
    for folder in ("data", "plots"):
        shutil.rmtree(RESULTS / folder, ignore_errors=True)
        (RESULTS / folder).mkdir()
    for target, source in used.items():
        shutil.copyfile(source, target)
    (RESULTS / "README.md").write_text(report)

    readme = RESULTS.parent / "README.md"
    marks = r"(?<=<!-- from make results -->\n).*?(?=<!-- end -->)"
    readme.write_text(re.sub(marks, lambda _: headlines, readme.read_text(), flags=re.DOTALL))
    print(f"wrote {RESULTS}/README.md")


if __name__ == "__main__":
    main()
