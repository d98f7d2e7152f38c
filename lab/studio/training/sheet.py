"""Asks for subjects that are in no training example, and draws a sheet of what each model builds."""

import argparse
import subprocess
import tempfile
from pathlib import Path

from evaluate import STUDIO
from PIL import Image, ImageDraw

# Two animals, two vehicles, two buildings and two household things, chosen before training.
SUBJECTS = ["wolf", "swan", "tractor", "helicopter", "church", "skyscraper", "wardrobe", "kettle"]
SIDE = 240


def picture_of(subject: str, model: Path, folder: Path) -> Image.Image:
    world, frame = folder / "world.cart", folder / "frame.png"
    if subprocess.run([STUDIO, "--model", model, "--say", f"Build a {subject}.", "-o", world]).returncode != 0:
        refusal = Image.new("RGB", (SIDE, SIDE), "#24305e")
        ImageDraw.Draw(refusal).text((SIDE / 2, SIDE / 2), "no scene", anchor="mm", font_size=16)
        return refusal
    subprocess.run([STUDIO.with_name("neuralengine"), "render", world, "--size", "960x1280", "-o", frame], check=True)
    return Image.open(frame).crop((240, 380, 720, 860)).reduce(2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="+", type=Path, help="GGUF files")
    parser.add_argument("-o", "--output", type=Path, required=True, help="the .png file to write")
    options = parser.parse_args()
    columns = len(SUBJECTS) // 2
    sheet = Image.new("RGB", (SIDE * columns, SIDE * 2 * len(options.models)))
    with tempfile.TemporaryDirectory() as folder:
        for row, model in enumerate(options.models):
            for i, subject in enumerate(SUBJECTS):
                picture = picture_of(subject, model, Path(folder))
                ImageDraw.Draw(picture).text((6, 4), f"{subject} ({model.stem})", font_size=14)
                sheet.paste(picture, (SIDE * (i % columns), SIDE * (2 * row + i // columns)))
    sheet.save(options.output, optimize=True)


if __name__ == "__main__":
    main()
