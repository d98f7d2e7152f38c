"""Lifts scikit-image's stereo pair, and prints the figures of lab/lucid/README.md."""

import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests/python"))

from command import BUILD  # type: ignore[import-not-found]
from stereo import FOCAL, decibels, write_left_shot  # type: ignore[import-not-found]

with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    own, other = decibels(folder, "pair.lucid")
    size = (folder / "pair.lucid").stat().st_size
    print(f"{own:.1f} dB from its own camera, and {other:.1f} from the other, in {size} bytes", flush=True)
    subprocess.run([BUILD / "bin/lucid_times", *write_left_shot(folder), str(FOCAL)], check=True)
