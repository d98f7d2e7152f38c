"""Makes the files here, but for aseprite.json.

Tiled itself saves the maps, and its rasteriser draws what they should look like.
It needs Pillow, and Tiled's programs on the path. The tests need neither.
"""

import base64
import gzip
import json
import os
import random
import re
import struct
import subprocess
import tempfile
import zlib
from pathlib import Path

from PIL import Image

os.chdir(Path(__file__).parent)
dice = random.Random(1)
inks = [(0, 0, 0, 0), (230, 60, 60, 255), (60, 200, 90, 255), (50, 90, 220, 255), (250, 240, 200, 255), (0, 0, 0, 255)]


def run(*command: str) -> None:
    subprocess.run(command, check=True, env={**os.environ, "QT_QPA_PLATFORM": "offscreen"})


# Six tiles of 8 x 8, with a margin of 1 and a spacing of 2. The first three are opaque.
tiles = Image.new("RGBA", (30, 20), (255, 0, 255, 255))
for tile in range(6):
    for pixel in range(64):
        place = (1 + tile % 3 * 10 + pixel % 8, 1 + tile // 3 * 10 + pixel // 8)
        tiles.putpixel(place, dice.choice(inks[1:] if tile < 3 else inks))
tiles.save("tiles.png")
tiles.quantize(8).save("indexed.png")
tiles.save("animated.png", save_all=True, append_images=[tiles.rotate(180)])
Image.new("I;16", (2, 2), 1000).save("deep.png")
tiles.putpixel((3, 5), (9, 9, 9, 128))
tiles.save("partial.png")


def layer(name: str, numbers: range, **more: object) -> dict[str, object]:
    cells = [dice.choice(numbers) | dice.randrange(8) << 29 if dice.random() < 0.7 else 0 for _ in range(20 * 6)]
    return {
        "type": "tilelayer",
        "name": name,
        "width": 20,
        "height": 6,
        "opacity": 1,
        "visible": True,
        "data": cells,
        **more,
    }


things = [
    {"id": 1, "name": "start", "type": "spawn", "x": 12.5, "y": 20, "point": True, "visible": True},
    {"id": 2, "name": "", "type": "spawn", "x": 40, "y": 16, "width": 8, "height": 8, "gid": 2, "visible": True},
]
front = [layer("front", range(4, 7)), layer("walls", range(1, 2), visible=False)]
tileset = {
    "name": "tiles",
    "image": str(Path("tiles.png").resolve()),
    "imagewidth": 30,
    "imageheight": 20,
    "margin": 1,
    "spacing": 2,
}
source = {
    "orientation": "orthogonal",
    "width": 20,
    "height": 6,
    "tilewidth": 8,
    "tileheight": 8,
    "tilesets": [{"firstgid": 1, "tilewidth": 8, "tileheight": 8, **tileset}],
    "layers": [
        layer("back", range(1, 7)),
        {"type": "group", "name": "near", "opacity": 1, "visible": True, "layers": front},
        {"type": "objectgroup", "name": "things", "opacity": 1, "visible": False, "objects": things},
    ],
}
with tempfile.TemporaryDirectory() as folder:
    Path(folder, "map.json").write_text(json.dumps(source))
    run("tiled", "--export-map", "json", f"{folder}/map.json", "plain.tmj")
    run("tiled", "--export-map", "csv", "plain.tmj", f"{folder}/map.csv")
    Path("back.csv").write_bytes(Path(folder, "map_back.csv").read_bytes())
    run("tmxrasterizer", "plain.tmj", "expected.png")
    # Tiled saves a map in the form that it read. The zlib one is also infinite, and so in chunks.
    run("tiled", "--export-map", "tmx", "plain.tmj", "form.tmx")
    xml = Path("form.tmx").read_text()
    for form in ["base64", "zlib", "gzip"]:

        def packed(match: re.Match[str], form: str = form) -> str:
            cells = struct.pack("<120I", *map(int, match[1].split(",")))
            data = {"base64": cells, "zlib": zlib.compress(cells), "gzip": gzip.compress(cells)}[form]
            compression = "" if form == "base64" else f' compression="{form}"'
            return f'<data encoding="base64"{compression}>{base64.b64encode(data).decode()}</data>'

        text = re.sub(r'<data encoding="csv">(.*?)</data>', packed, xml, flags=re.S)
        Path("form.tmx").write_text(text.replace('infinite="0"', 'infinite="1"') if form == "zlib" else text)
        run("tiled", "--export-map", "json", "form.tmx", f"{form}.tmj")
    Path("form.tmx").unlink()
