"""Times the page's frames, with no WebGL2, against the command's. Prints the table of docs/performance.md."""

import json
import subprocess
import sys
import tempfile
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


def main() -> None:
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
            finally:
                browser.quit()


if __name__ == "__main__":
    main()
