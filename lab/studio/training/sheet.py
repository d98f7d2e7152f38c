"""Asks models for objects by name, and draws a sheet of what they build."""

import argparse
import subprocess
import tempfile
from pathlib import Path

from catalogue import DESIGNS
from evaluate import STUDIO
from PIL import Image, ImageDraw

# In no training example: two animals, two vehicles, two buildings and two household things, chosen before training.
UNSEEN = ["wolf", "swan", "tractor", "helicopter", "church", "skyscraper", "wardrobe", "kettle"]
# The subjects, how many go in a row, and the side of each picture.
SHEETS = {"unseen": (UNSEEN, 4, 240), "taught": ([design.names[0] for design in DESIGNS], 12, 120)}


def picture_of(subject: str, model: Path, side: int, folder: Path) -> Image.Image:
    world, frame = folder / "world.cart", folder / "frame.png"
    request = f"Build {'an' if subject[0] in 'aeiou' else 'a'} {subject}."
    if subprocess.run([STUDIO, "--model", model, "--say", request, "-o", world]).returncode != 0:
        refusal = Image.new("RGB", (side, side), "#24305e")
        ImageDraw.Draw(refusal).text((side / 2, side / 2), "no scene", anchor="mm", font_size=16)
        return refusal
    subprocess.run([STUDIO.with_name("neuralengine"), "render", world, "--size", "960x1280", "-o", frame], check=True)
    return Image.open(frame).crop((240, 380, 720, 860)).resize((side, side), Image.Resampling.BOX)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sheet", choices=SHEETS)
    parser.add_argument("models", nargs="+", type=Path, help="GGUF files, one below another")
    parser.add_argument("-o", "--output", type=Path, required=True, help="the .png file to write")
    options = parser.parse_args()
    subjects, columns, side = SHEETS[options.sheet]
    rows = -(-len(subjects) // columns)
    sheet = Image.new("RGB", (side * columns, side * rows * len(options.models)))
    with tempfile.TemporaryDirectory() as folder:
        for below, model in enumerate(options.models):
            for i, subject in enumerate(subjects):
                picture = picture_of(subject, model, side, Path(folder))
                label = f"{subject} ({model.stem})" if options.sheet == "unseen" else subject
                ImageDraw.Draw(picture).text((5, 3), label, font_size=13, stroke_width=1, stroke_fill="black")
                sheet.paste(picture, (side * (i % columns), side * (rows * below + i // columns)))
    sheet.quantize(dither=Image.Dither.NONE).save(options.output, optimize=True)


if __name__ == "__main__":
    main()
