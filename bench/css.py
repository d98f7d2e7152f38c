"""Times each click of a whole game on the pages with no script. Prints the table of docs/css.md."""

import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests/python"))

from browser import Chromium, Firefox  # type: ignore[import-not-found]
from command import cart  # type: ignore[import-not-found]
from css_play import MOVES, Page, Played, Snake, Sokoban  # type: ignore[import-not-found]

ROUNDS = 3
PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"


def good_moves(game: Snake | Sokoban, work: Path) -> list[str]:
    engine, moves = Played(cart(game.name), work), list[str]()
    while len(moves) < MOVES:
        moves.append(game.good_move(engine.state))
        engine.move(moves[-1])
    return moves


def click_times(page: Page, moves: list[str]) -> list[float]:
    """In ms, from before the driver sends the click until it hears that the next frame is drawn."""
    page.click("Start again")
    times = []
    for button in moves:
        start = time.perf_counter()
        page.browser.click_at(*page.places[page.labels[button]])
        page.browser.value(PAINTED)
        times.append(1000 * (time.perf_counter() - start))
    page.look()
    assert page.counters["Moves left"] == 0, "a click was lost"
    return times


def main() -> None:
    print("| Game | Page, MB | Browser | Median click, ms | Slowest click, ms |\n|---|---|---|---|---|")
    for game in (Snake(), Sokoban()):
        for name in ("Chromium", "Firefox"):
            with tempfile.TemporaryDirectory() as folder:
                work = Path(folder)
                moves = good_moves(game, work)
                browser = Chromium(work, webgl=False) if name == "Chromium" else Firefox(work)
                try:
                    page = Page(browser, cart(game.name), work)
                    rounds = [click_times(page, moves) for _ in range(ROUNDS)]
                finally:
                    browser.quit()
                times, size = [min(click) for click in zip(*rounds, strict=True)], page.path.stat().st_size / 1e6
                print(f"| {game.name} | {size:.1f} | {name} | {statistics.median(times):.0f} | {max(times):.0f} |")


if __name__ == "__main__":
    main()
