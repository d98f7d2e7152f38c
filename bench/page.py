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
DRAW = """(() => {
  const renderer = (window.timed ||= new FrameRenderer(engine.runtime));
  const frame = { save: engine.save(), paused: false, debug: false, width: 1920, height: 1080 };
  return Math.min(...Array.from({ length: 6 }, () => {
    const start = performance.now();
    for (let i = 0; i < 20; i++) renderer.render(frame, () => 0);
    return (performance.now() - start) / 20;
  }));
})()"""


def command(*arguments: str | Path) -> str:
    return subprocess.run([COMMAND, *arguments], capture_output=True, text=True, check=True).stdout


def measure(browser: Chromium | Firefox, game: str, work: Path) -> tuple[float, float]:
    """The least milliseconds of the command and of the page, which take turns."""
    cart, page, save = ROOT / f"build/cartridges/{game}.cart", work / "page.html", work / "state.save"
    command("export", cart, "--to", "html", "-o", page)
    command("run", cart, "--hold", "autopilot", "--ticks", str(PLAYS[game]), "--save", save)
    browser.open(page, (320, 240))
    browser.value(
        f"(engine.paused = true, screen.drawnBy = 'cpu', engine.restore(Uint8Array.from({list(save.read_bytes())})))"
    )
    native = ["bench", str(cart), "--load", str(save), "--size", "1920x1080", "--json"]
    rounds = [(json.loads(command(*native))["frame_ms"], browser.value(DRAW)) for _ in range(ROUNDS)]
    return min(times[0] for times in rounds), min(times[1] for times in rounds)


def main() -> None:
    print("| Game | Browser | The command, ms | The page, ms | Times the command |\n|---|---|---|---|---|")
    for name in ("Chromium", "Firefox"):
        with tempfile.TemporaryDirectory() as folder:
            work = Path(folder)
            browser = Chromium(work, webgl=False) if name == "Chromium" else Firefox(work)
            try:
                for game in PLAYS:
                    native, page = measure(browser, game, work)
                    print(f"| {game} | {name} | {native:.2f} | {page:.2f} | **{page / native:.1f}** |", flush=True)
            finally:
                browser.quit()


if __name__ == "__main__":
    main()
