"""Times the studio's requests, from the start of its program to the saved scene. Run `scripts/run studio` first."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

STUDIO = Path(__file__).parents[1] / "build/bin/studio"
ROUNDS = 5
START = "box(table.top, 0, 4, 0, 8, 1, 5, brown) box(tree.trunk, 20, 3, 0, 2, 6, 2, brown)"
REQUESTS = [
    "Make the table blue.",
    "Move the table 4 units to the right.",
    "Could you put the table two units in front of the tree, please?",
    "Build a brown table.",
    "Build a tall red bookshelf behind the table.",
    "Build a purple chair next to a green tree.",
    "Build a zorblatt: a purple core of size 4 by 4 by 4 on the ground. Put a cyan panel (6 x 1 x 2) touching the "
    "core on the left. Put a gold fin (2 x 6 x 1) touching the core on the above.",
]


def seconds_for(request: str, folder: Path) -> float:
    command = [str(STUDIO), "--scene", str(folder / "start.scene"), "--say", request, *sys.argv[1:]]
    started = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - started


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "start.scene").write_text(START)
        rounds = [[seconds_for(request, Path(folder)) for request in REQUESTS] for _ in range(ROUNDS)]
    for request, times in zip(REQUESTS, zip(*rounds, strict=True), strict=True):
        print(f"{min(times):.1f} s, and {max(times):.1f} at worst: {request[:70]}")


if __name__ == "__main__":
    main()
