"""Times the page's frames, with no WebGL2, against the command's. Prints the table of docs/performance.md."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.append(str(ROOT / "tests/python"))

from browser import Chromium, Firefox  # type: ignore[import-not-found]  # noqa: E402

COMMAND = ROOT / "build/bin/neuralengine"
PLAYS = {"flappy": 1080, "isles": 108}  # ticks of the pilot
ROUNDS = 9

# A browser's clock may be as coarse as a millisecond, so frames are timed twenty at a time.
TIMES = """(async () => {
  const renderer = (window.timed ||= new FrameRenderer(engine.runtime));
  const frame = { save: engine.save(), paused: false, debug: false, width: 1920, height: 1080 };
  const least = async (draw) => {
    const times = [];
    for (let run = 0; run < 4; run++) {
      const start = performance.now();
      for (let i = 0; i < 20; i++) await draw();
      times.push((performance.now() - start) / 20);
    }
    return Math.min(...times);
  };
  screen.busy = true; // so that the page draws nothing of its own
  return [await least(() => renderer.render(frame, () => 0)), await least(() => screen.cpu.draw(frame))];
})()"""

COUNT_FRAMES = """(() => {
  Object.assign(window, { frames_at: [], frames_took: [] });
  Object.assign(screen, { quality: "sharp", drawnBy: "cpu" });
  Object.defineProperty(screen, "fullSize", { value: [1280, 720] });
  const [draw, start] = [screen.cpu.draw.bind(screen.cpu), performance.now()];
  screen.cpu.draw = async (frame) => {
    const before = performance.now();
    await draw(frame);
    frames_at.push(performance.now() - start);
    frames_took.push(performance.now() - before);
  };
  engine.hold("autopilot");
})()"""


def command(*arguments: str | Path) -> str:
    return subprocess.run([COMMAND, *arguments], capture_output=True, text=True, check=True).stdout


def measure(browser: Chromium | Firefox, game: str, work: Path) -> list[float]:
    """The least milliseconds of the command, of the page, and of the page as far as its canvas. They take turns."""
    cart, page, save = ROOT / f"build/cartridges/{game}.cart", work / "page.html", work / "state.save"
    command("export", cart, "--to", "html", "-o", page)
    command("run", cart, "--hold", "autopilot", "--ticks", str(PLAYS[game]), "--save", save)
    browser.open(page, (320, 240))
    browser.value(
        f"(engine.paused = true, screen.drawnBy = 'cpu', engine.restore(Uint8Array.from({list(save.read_bytes())})))"
    )
    native = ["bench", str(cart), "--load", str(save), "--size", "1920x1080", "--json"]
    browser.wait("screen.cpu.worker !== null && !screen.busy")
    rounds = [[json.loads(command(*native))["frame_ms"], *browser.value(TIMES)] for _ in range(ROUNDS)]
    return [min(times) for times in zip(*rounds, strict=True)]


def play_dungeon(browser: Chromium | Firefox, work: Path) -> str:
    """The pilot plays from the start to the exit, by the page's own clock, in a picture of 1280x720."""
    command("export", ROOT / "build/cartridges/dungeon.cart", "--to", "html", "-o", work / "page.html")
    browser.open(work / "page.html", (1280, 720))
    browser.wait("screen.cpu.worker !== null && screen.shown !== ''")
    browser.value(COUNT_FRAMES)
    while not browser.value("engine.values().won"):
        time.sleep(2)
    times, work_ms = browser.value("[frames_at, frames_took]")
    by_second = [sum(start <= at < start + 1000 for at in times) for start in range(0, int(times[-1]) - 1000, 1000)]
    rate, mean = 1000 * len(times) / times[-1], sum(work_ms) / len(work_ms)
    return f"**{rate:.1f}** | {min(by_second)} | {mean:.1f} | {(work / 'page.html').stat().st_size / 1e3:.0f}"


def main() -> None:
    played = []
    print("| Game | Browser | The command, ms | The page, ms | Times the command | On the canvas, ms |")
    print("|---|---|---|---|---|---|")
    for name in ("Chromium", "Firefox"):
        with tempfile.TemporaryDirectory() as folder:
            work = Path(folder)
            browser = Chromium(work, webgl=False) if name == "Chromium" else Firefox(work)
            try:
                for game in PLAYS:
                    native, page, shown = measure(browser, game, work)
                    print(f"| {game} | {name} | {native:.2f} | {page:.2f} | **{page / native:.1f}** | {shown:.2f} |")
                played.append(f"| {name} | {play_dungeon(browser, work)} |")
            finally:
                browser.quit()
    print("\n| Browser | Frames a second | In the worst second | ms a frame | Page, KB |\n|---|---|---|---|---|")
    print("\n".join(played))


if __name__ == "__main__":
    main()
