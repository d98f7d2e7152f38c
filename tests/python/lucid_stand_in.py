"""Stands in for `python -m neuralengine.lucid`: it paints the colour that a prompt names. It logs jobs to a file."""

import json
import sys
import time

import numpy as np
from PIL import Image, ImageColor


def paint(job):
    print(json.dumps({"progress": "Painting"}), flush=True)
    if job["prompt"] == "a crash":
        sys.exit(1)
    if job["prompt"] == "for ever":
        time.sleep(600)
    if job["prompt"] not in ImageColor.colormap:
        return {"error": "no such colour"}
    picture = Image.new("RGB", job["size"], job["prompt"])
    if "mask" in job:
        picture = Image.composite(picture, Image.open(job["start"]), Image.open(job["mask"]).convert("L"))
    picture.save(job["result"])
    return {}


def depth(job):
    width, height = Image.open(job["picture"]).size
    np.save(job["result"], 1 / np.linspace(0.1, 1, height, dtype="f4")[:, None].repeat(width, 1))
    return {}


def direct(job):
    return {"change": job.get("change", "transform"), "prompt": job["request"]}


for line in sys.stdin:
    with open(sys.argv[1], "a") as log:
        log.write(line)
    asked = json.loads(line)
    print(json.dumps({"paint": paint, "depth": depth, "direct": direct}[asked["job"]](asked)), flush=True)
