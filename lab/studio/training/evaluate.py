"""Puts test requests to the studio's program, and counts the scenes that are exactly right, names and all."""

import argparse
import subprocess
import tempfile
from pathlib import Path

from fresh import FRESH
from held_out import held_out

from examples import Example

STUDIO = Path(__file__).parents[3] / "build/bin/studio"


def fault_in(example: Example, studio: list[str], folder: Path) -> str:
    """What the studio said, if it got the example wrong."""
    start, program, wanted, got = (folder / f"{name}.scene" for name in ("start", "program", "wanted", "got"))
    start.write_text(example.scene)
    program.write_text(f"{example.scene}{example.answer.program}")
    subprocess.run([*studio, "--scene", program, "-o", wanted], check=True)
    said = subprocess.run(
        [*studio, "--scene", start, "--say", example.request, "-o", got], capture_output=True, text=True
    )
    is_right = said.returncode == 0 and sorted(got.read_text().splitlines()) == sorted(wanted.read_text().splitlines())
    return "" if is_right else said.stderr or "nothing"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options, such as --model, go to the studio.")
    parser.add_argument("set", choices=["held-out", "fresh"])
    parser.add_argument("--seed", type=int, help="draws other requests like the held-out ones, to tune on")
    options, passed_on = parser.parse_known_args()
    kinds = FRESH if options.set == "fresh" else held_out() if options.seed is None else held_out(options.seed)
    scores = []
    for kind, examples in kinds.items():
        right = 0
        for example in examples:
            with tempfile.TemporaryDirectory() as folder:
                fault = fault_in(example, [str(STUDIO), *passed_on], Path(folder))
            if fault:
                print(f"Wrong: {example.request}\nWanted: {' / '.join(example.answer.shorthand)}\n{fault}", flush=True)
            right += not fault
        scores.append(f"{kind}: {right} of {len(examples)}")
    print("\n".join(scores))


if __name__ == "__main__":
    main()
