"""Runs the benchmarks and their baselines, and prints the tables of docs/performance.md."""

import argparse
import re
from collections.abc import Callable, Iterable

import environments
import measure
from chart import draw_chart
from measure import ROOT, Groups, Times

Row = list[str | float]


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:#.3g}".rstrip(".")


def bold(value: float) -> str:
    return f"**{number(value)}**"


def table(headings: str, rows: Iterable[Row]) -> str:
    lines = [" | ".join(cell if isinstance(cell, str) else number(cell) for cell in row) for row in rows]
    rule = "|".join(["---"] * len(headings.split("|")))
    return "".join([f"| {headings} |\n|{rule}|\n", *(f"| {line} |\n" for line in lines)])


def members(times: Times) -> list[str]:
    return [member for member in times if ": " not in member]


def png_table(groups: Groups) -> str:
    return table(
        "Game | Writer | ms a frame | Times `render` | KB a frame",
        (
            [game, writer, times[writer], bold(times[writer] / times["`render`"]), times[f"{writer}: bytes"] / 1e3]
            for game, times in groups.items()
            for writer in members(times)
        ),
    )


def game_table(groups: Groups) -> str:
    def row(name: str, t: Times) -> Row:
        new, played = t["best"], t["in play"]
        fills: Row = [new, bold(new / t["fill"]), played, bold(played / t["fill"])]
        return [name, *fills, t.get("every neuron", 0) / new, t["header-only"] / new, new / t["2 threads"]]

    return table(
        "Game | From nothing, ms | Fills | In play, ms | Fills | Times faster than every neuron"
        " | Header-only, times slower | 2 threads, times faster",
        (row(name.split()[0], times) for name, times in groups.items()),
    )


def art_table(groups: Groups) -> str:
    return table(
        "Picture | From nothing, ms | Fills | In play, ms | At 320x240, ms",
        ([name, t["best"], bold(t["best"] / t["fill"]), t["in play"], t["own size"]] for name, t in groups.items()),
    )


def first_table(groups: Groups) -> str:
    times = groups[""]
    route, slowest = ([t for name, t in times.items() if name.startswith(f"{of}: view")] for of in ("route", "slowest"))
    rows = {
        "the pilot's route, on average": sum(route) / len(route),
        "the slowest on that route": max(route),
        "the slowest anywhere": max(slowest),
    }
    return table("View | ms | Fills", ([name, time, bold(time / times["fill"])] for name, time in rows.items()))


def other_table(groups: Groups) -> str:
    def row(name: str, t: Times) -> Row:
        baseline = t.get("every neuron", 0)
        return [name, baseline, t["best"], bold(baseline / t["best"]), t["best"] / t["2 threads"]]

    return table(
        "Picture | Every neuron, ms | Renderer, ms | Times faster | 2 threads, times faster",
        (row(name, times) for name, times in groups.items()),
    )


def small_table(groups: Groups) -> str:
    times = groups[""]
    return table(
        "Game | Frames a second | Times ale-py",
        ([game, 1e3 / time, bold(times["ale-py"] / time)] for game, time in times.items()),
    )


def sizes_table(groups: Groups) -> str:
    def worst_pair(game: str, times: Times) -> tuple[float, str, int, int]:
        sides = {int(name.split()[-1]): time for name, time in times.items() if name.startswith(f"{game}: side ")}
        return max((sides[a] / sides[b], game, a, b) for a in sides for b in sides if a < b)

    pairs = sorted((worst_pair(game, groups[""]) for game in members(groups[""])), reverse=True)
    return table(
        "Game | Smaller side | Larger side | Times the time",
        ([game, str(smaller), str(larger), bold(ratio)] for ratio, game, smaller, larger in pairs[:3]),
    )


def tick_table(groups: Groups) -> str:
    def row(name: str, times: Times) -> Row:
        ns = {member: time * 1e6 for member, time in times.items()}
        alone: Row = [ns["Engine"], bold(ns["Engine"] / ns["straight-line C"]), ns["Engine loop"], ns.get("oracle", "")]
        batched: Row = [ns["Worlds"], bold(ns["Worlds"] / ns["straight-line SIMD"]), ns["Worlds loop"]]
        return [name, *alone, *batched, ns["ONNX Runtime"], times["load"]]

    return table(
        "Game | `Engine` | Times C | No JIT | Oracle | `Worlds` | Times SIMD | No JIT | ONNX Runtime | Start, ms",
        (row(name, times) for name, times in groups.items()),
    )


def worlds_table(groups: Groups) -> str:
    return table(
        "Worlds | Million ticks a second | 2 threads, times faster",
        ([f"{int(count):,}", 1e-3 / t["1"], t["1"] / t["2"]] for count, t in groups.items()),
    )


def steps_table(groups: Groups) -> str:
    times = groups[""]
    ours = next(iter(times.values()))
    return table(
        "Environment | Steps a second | Times the first row's time",
        ([member, float(f"{1e3 / time:.3g}"), bold(time / ours)] for member, time in times.items()),
    )


def growth_table(groups: Groups) -> str:
    def row(name: str, times: Times) -> Row:
        few, many = counts = members(times)
        heap = [times.get(f"{count}: bytes", 0) / 1e6 for count in counts]
        return [
            name,
            " and ".join(f"{int(count):,}" for count in counts),
            " and ".join(number(times[count]) for count in counts),
            bold(times[many] / times[few]),
            " and ".join(map(number, heap)) if heap[0] else "",
        ]

    rows = [row(*group) for group in groups.items()]
    if any(cells[-1] for cells in rows):
        return table("Work | Counts | ms | Times the time | Peak heap, MB", rows)
    return table("Work | Counts | ms | Times the time", (cells[:-1] for cells in rows))


def check_table(groups: Groups) -> str:
    def row(game: str, times: Times) -> Row:
        growth = times["load: bytes"] / times["check: bytes"]
        return [game, number(times["check"]), bold(times["check"] / times["load"]), bold(growth)]

    return table(
        "Game | Check, ms | Times its loading | File, times its stripped size", (row(*g) for g in groups.items())
    )


def solve_table(groups: Groups) -> str:
    return table("Game and start | ms", ([name, number(times["solve"])] for name, times in groups.items()))


TABLES: dict[str, Callable[[Groups], str]] = {
    "png": png_table,
    "game": game_table,
    "art": art_table,
    "first": first_table,
    "mazes": growth_table,
    "other": other_table,
    "small": small_table,
    "sizes": sizes_table,
    "tick": tick_table,
    "worlds": worlds_table,
    "check": check_table,
    "solve": solve_table,
    "growth": growth_table,
    "steps": steps_table,  # These two come last, since they keep the process to one core.
    "pixels": steps_table,
}


def measured(kind: str) -> Groups:
    if kind == "png":
        return {game: measure.png_sequence(game) for game in ("flappy", "isles")}
    if kind == "small":
        return {"": measure.small_frames()}
    if kind in ("steps", "pixels"):
        return {"": environments.state_steps() if kind == "steps" else environments.pixel_steps()}
    # The renderer feels a busy neighbour far more than a fill does, so those need more chances.
    found = measure.benchmarks(f"^{kind} ", measure.REPETITIONS * (3 if kind == "game" else 1))
    groups = {name.removeprefix(kind).strip(): times for name, times in found.items()}
    if kind == "tick":
        for game, times in groups.items():
            times["ONNX Runtime"] = measure.onnx_runtime(game)
    return groups


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=f"all by default: {', '.join(TABLES)}")
    parser.add_argument("--write", action="store_true", help="also put them in docs/performance.md, and draw its chart")
    arguments = parser.parse_args()
    if unknown := set(arguments.tables) - set(TABLES):
        parser.error(f"there is no table {', '.join(unknown)}; there are {', '.join(TABLES)}")
    page = ROOT / "docs/performance.md"
    for kind in (kind for kind in TABLES if kind in (arguments.tables or TABLES)):
        groups = measured(kind)
        text = TABLES[kind](groups)
        print(f"{kind}\n\n{text}", flush=True)
        if arguments.write:
            page.write_text(re.sub(rf"(<!-- {kind} -->\n)(\|.*\n)*", rf"\g<1>{text}", page.read_text()))
        if arguments.write and kind == "game":
            draw_chart(groups, ROOT / "docs/frame-times.png")


if __name__ == "__main__":
    main()
