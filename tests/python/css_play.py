"""A page with no script, worked by the mouse; the engine, given the same moves; and players for both."""

import base64
import collections
import io
import json
import re

from command import ROOT, neuralengine, run
from PIL import Image

MOVES = 200
DIRECTIONS = ("up", "right", "down", "left")

# What a person can see. The page has no script, so this runs as the browser's driver.
READ = """(() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const seen = (selector) => all(selector).filter((one) => one.checkVisibility({ visibilityProperty: true }));
  const count = (p) => Number(getComputedStyle(p.lastElementChild).counterReset.split(" ")[1]);
  const middle = ({ x, y, width, height }) => [Math.round(x + width / 2), Math.round(y + height / 2)];
  const place = (one) => [one.ariaLabel ?? one.textContent, middle(one.getBoundingClientRect())];
  return {
    cells: seen("#board i").map((cell) => getComputedStyle(cell, "::before").backgroundImage),
    counters: Object.fromEntries(seen("#counters p").map((p) => [p.textContent.trim(), count(p)])),
    messages: seen("#messages p, #notices p").map((p) => p.textContent),
    offered: seen("input").map((one) => one.ariaLabel),
    places: Object.fromEntries(all("form > span, button").map(place)),
  };
})()"""


class Page:
    def __init__(self, browser, target, work, size=(720, 800)):
        self.browser = browser
        self.path = work / "page.html"
        neuralengine("export", target, "--to", "css", "-o", self.path)
        neuralengine("export", target, "--to", "json", "-o", work / "declared")
        manifest = json.loads((work / "declared/cartridge.json").read_text())
        self.labels = {control["name"]: control["label"] for control in manifest["controls"]}
        self.tiles = pixels_of_tiles(manifest["tileScreen"])
        self.numbers = {"none": None}
        browser.open(self.path, size)
        self.look()

    def look(self):
        for name, value in self.browser.value(READ).items():
            setattr(self, name, value)
        self.cells = [self.tile_in(image) for image in self.cells]

    def tile_in(self, image):
        """The number of the declared tile that has these pixels."""
        if image not in self.numbers:
            png = Image.open(io.BytesIO(base64.b64decode(image.split(",")[1].rstrip('")'))))
            self.numbers[image] = self.tiles.index(png.convert("RGB"))
        return self.numbers[image]

    def click(self, label):
        self.browser.click_at(*self.places[label])
        self.look()

    def move(self, button):
        self.click(self.labels[button])


def pixels_of_tiles(screen):
    colors = {entry["ink"]: entry["color"] for entry in screen["palette"]}
    size = max(len(row) for tile in screen["tiles"] for row in tile), max(map(len, screen["tiles"]))
    images = []
    for tile in screen["tiles"]:
        images.append(image := Image.new("RGB", size, screen["background"]))
        for y, row in enumerate(tile):
            for x, ink in enumerate(row):
                image.paste(colors.get(ink, screen["background"]), (x, y, x + 1, y + 1))
    return images


class Played:
    """The command's engine. Each move is given far more ticks than it needs."""

    def __init__(self, target, work):
        self.target, self.save, self.inputs = target, work / "played.save", work / "move.txt"
        self.state = run(target, "--ticks", 300, "--save", self.save)["state"]

    def move(self, button):
        self.inputs.write_text(f"1 {button}\n300\n")
        self.state = run(self.target, "--load", self.save, "--inputs", self.inputs, "--save", self.save)["state"]


def shortest_way(start, steps_from, is_goal):
    """The buttons that lead to the nearest goal; none, if there is no way."""
    ways, queue = {start: []}, collections.deque([start])
    while queue:
        if is_goal(here := queue.popleft()):
            return ways[here]
        for button, there in steps_from(here):
            if there not in ways:
                ways[there] = [*ways[here], button]
                queue.append(there)
    return []


class Snake:
    name = "snake"
    playfield = [9 * row + column for row in range(1, 9) for column in range(1, 9)]

    def shown(self, state):
        """The cells, the counters, the messages, and whether the game is over."""
        messages = {1: [], 2: ["Game over"], 3: ["The board is full!"]}[state["m8"]]
        return [min(state[f"m{i}"], 4) for i in self.playfield], {"Score": state["score"]}, messages, bool(messages)

    def any_move(self, dice):
        return dice.choice(DIRECTIONS)

    def good_move(self, state):
        """Toward the food, by the ways that leave it the most room."""

        def steps_from(cell):
            steps = zip(DIRECTIONS, (cell - 9, cell + 1, cell + 9, cell - 1), strict=True)
            return [(button, to) for button, to in steps if to in self.playfield and to not in body]

        def merit(step):
            can_follow_tail = step[1] == tail or shortest_way(step[1], steps_from, lambda cell: cell == tail)
            way = shortest_way(step[1], steps_from, lambda cell: cell == food)
            return bool(can_follow_tail), step[1] == food, bool(way), -len(way)

        head, tail, food = state["m1"], state["m2"], state["m3"]
        body = {cell for cell in self.playfield if state[f"m{cell}"] > 2 and cell != tail}
        return max(steps_from(head), key=merit, default=("up",))[0]


class Sokoban:
    name = "sokoban"
    rows = "".join(re.findall(r'"(.{8})"', (ROOT / "examples/sokoban/levels.hpp").read_text()))

    def __init__(self):
        self.ways = {}

    def marked(self, state, marks):
        return {cell for cell in range(56) if self.rows[56 * state["level"] + cell] in marks}

    def shown(self, state):
        walls, targets = self.marked(state, "#"), self.marked(state, ".*")
        cells = [4 if i in walls else (i in targets) + 2 * state[f"crate{i}"] for i in range(56)]
        cells[state["player"]] = 5
        is_solved = all(state[f"crate{i}"] for i in targets)
        counters = {"Level": state["level"] + 1, "Score": state["score"]}
        return cells, counters, ["Solved! Any step starts the next level."] * is_solved, False

    def any_move(self, dice):
        return dice.choice([*DIRECTIONS * 5, "reset"])

    def good_move(self, state):
        """A step of a solution; or the reset, if there is none."""

        def steps_from(position):
            player, crates = position
            for button, step in zip(DIRECTIONS, (-8, 1, 8, -1), strict=True):
                to = player + step
                if to not in walls and to not in crates:
                    yield button, (to, crates)
                elif to in crates and to + step not in crates and to + step not in lost:
                    yield button, (to, crates - {to} | {to + step})

        walls, targets = self.marked(state, "#"), self.marked(state, ".*")
        lost = walls | {i for i in range(56) if {i - 1, i + 1} & walls and {i - 8, i + 8} & walls} - targets
        here = state["player"], frozenset(i for i in range(56) if state[f"crate{i}"])
        if here[1] == targets:
            return "up"
        if (state["level"], here) not in self.ways:
            position = here
            for button in shortest_way(here, steps_from, lambda position: position[1] == targets):
                self.ways[state["level"], position] = button
                position = dict(steps_from(position))[button]
        return self.ways.get((state["level"], here), "reset")
