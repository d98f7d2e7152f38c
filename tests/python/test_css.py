"""The page with no script, played by real clicks in real browsers, against the command."""

import json
import random
import tempfile
from pathlib import Path

from browser import Chromium, Firefox
from command import FULL, InDirectory, cart, neuralengine
from css_play import MOVES, Page, Played, Snake, Sokoban

# For each game: how often the player moves at random, and its most moves.
GAMES = [(0, MOVES), (0.02, MOVES), *[(slips / 20, 50) for slips in range(1, 10)], (1, 50)]
SAMPLE = {"snake": [(0, 14), (1, 12)], "sokoban": [(0, 25), (1, 12)]}
# "lit" is 1 on the sixth press of "a" in a row, which the exporter's random play does not find.
LOCK = {
    "kept": {"run": 1, "a": 1, **dict.fromkeys("bcdefgh", -9)},
    "lit": {"kept": 1, 1: -5},
    "next": {"kept": 1, "lit": -6},
}


def whole(name, most, least=0, **others):
    return {"name": name, "min": least, "max": most, "step": 1, **others}


def write_game(work, states, controls, nodes, outputs, **screen):
    """A game in JSON, whose sums name what they read, and whose screen counts each state in its steps."""

    def network(kind, inputs, nodes, outputs):
        numbers = {name: i for i, name in enumerate([*(one["name"] for one in inputs), *nodes])}

        def sums(named):
            return [
                {"name": name, "bias": terms.get(1, 0), "weights": [[numbers[k], terms[k]] for k in terms if k != 1]}
                for name, terms in named.items()
            ]

        return {"format": f"sparse-relu-{kind}-v1", "inputs": inputs, "nodes": sums(nodes), "outputs": sums(outputs)}

    read = [{**state, "name": f"state.{state['name']}"} for state in states]
    shown = {"cell": {}} | {one["name"]: {one["name"]: 1 / one.get("step", 1)} for one in read}
    declared = {"network": "screen.json", "columns": 1, "rows": 1, "tiles": [["x"]]}
    declared |= {"palette": [{"ink": "x", "color": "#5a84f0"}], "counters": [state["name"] for state in states]}
    files = {
        "rules": network("rnn", [*states, *(whole(name, 1) for name in controls)], nodes, outputs),
        "screen": network("net", read, {}, shown),
        "cartridge": {"format": "neuralengine-cartridge-v1", "id": "g", "rules": "rules.json"},
    }
    files["cartridge"]["tileScreen"] = declared | screen
    for name, content in files.items():
        (work / f"{name}.json").write_text(json.dumps(content))
    return work / "cartridge.json"


def write_fuse(work, length):
    """The lock lights a fuse of so many ticks."""
    nodes = LOCK | {"burning": {"fuse": 1, "lit": length, 1: -1}}
    states = [whole("run", 5), whole("fuse", length)]
    return write_game(work, states, "abcdefgh", nodes, {"run": {"next": 1}, "fuse": {"burning": 1}})


class InBrowser:
    def open(self, target, *size):
        self.page = Page(self.browser, target, self.work, *size)
        self.engine = Played(target, self.work)

    def move(self, button):
        self.page.move(button)
        self.engine.move(button)

    def assert_shows(self, game, left):
        cells, counters, messages, is_over = game.shown(self.engine.state)
        self.assertEqual(self.page.cells, cells)
        self.assertEqual(self.page.counters, counters | {"Moves left": left})
        self.assertEqual(self.page.messages, messages + ["No moves are left."] * (left == 0 and not is_over))
        self.assertEqual(bool(self.page.offered), left > 0 and not is_over)
        return is_over

    def assert_painted(self):
        """The middle of each pixel of each tile, in a screenshot."""
        shot = self.browser.screenshot()
        boxes = self.browser.value("[...document.querySelectorAll('i')].map((i) => i.getBoundingClientRect().toJSON())")
        for box, number in zip(boxes, self.page.cells, strict=True):
            tile = self.page.tiles[number]
            cell = shot.crop([round(box[side]) for side in ("left", "top", "right", "bottom")])
            self.assertEqual(cell.resize(tile.size, 0).tobytes(), tile.tobytes())

    def play(self, game):
        """Gives the last state of each game."""
        self.open(cart(game.name))
        ends, clicks = [], 0
        for seed, (slips, most) in enumerate(GAMES if FULL else SAMPLE[game.name]):
            dice, left = random.Random(seed), MOVES
            while not self.assert_shows(game, left) and left > MOVES - most:
                self.move(game.any_move(dice) if dice.random() < slips else game.good_move(self.engine.state))
                left, clicks = left - 1, clicks + 1
            self.assert_painted()
            if not self.page.offered:
                self.page.move("up")
                self.assert_shows(game, left)
            ends.append(self.engine.state)
            self.page.click("Start again")
            self.engine = Played(cart(game.name), self.work)
        self.assert_shows(game, MOVES)
        self.assertEqual(self.browser.value("document.scripts.length"), 0)
        self.assertEqual(self.browser.errors(), [])
        print(f"{len(ends)} games, {clicks} moves, best score {max(end['score'] for end in ends)}", end=" ", flush=True)
        return ends

    def test_snake(self):
        ends = self.play(Snake())
        self.assertGreaterEqual(ends[0]["score"], 15 if FULL else 2)
        self.assertEqual(ends[-1]["m8"], 2)

    def test_sokoban(self):
        self.assertGreaterEqual(self.play(Sokoban())[0]["score"], 3 if FULL else 1)

    def test_the_keyboard_at_a_phones_width(self):
        self.open(cart("sokoban"), (320, 568))
        self.assertEqual(self.browser.value("document.documentElement.scrollWidth <= innerWidth"), True)
        self.assertLess(max(y for _, y in self.page.places.values()), 568 - 26)
        for left, (tabs, button) in enumerate([(2, "up"), (3, "left"), (2, "down")]):
            self.browser.type("\t" * tabs + " ")
            self.engine.move(button)
            self.page.look()
            self.assert_shows(Sokoban(), MOVES - 1 - left)

    def test_numbers_of_seven_digits_and_fine_steps_are_not_rounded(self):
        states = [whole("large", 4_000_000, -4_000_000, initial=-2_345_671), whole("fine", 4000, step=1 / 1024)]
        outputs = {"large": {"large": 1, "a": 1_234_567, "over": -1}, "fine": {"finer": 1, "cap": -1}}
        nodes = {
            "over": {"large": 1, "a": 1_234_567, 1: -4_000_000},
            "finer": {"fine": 1, "a": 777 + 1 / 1024},
            "cap": {"finer": 1, 1: -4000},
        }
        self.open(write_game(self.work, states, "a", nodes, outputs))
        for left in range(MOVES - 1, MOVES - 8, -1):
            self.move("a")
            state = self.engine.state
            expected = {"large": state["large"], "fine": round(state["fine"] * 1024), "Moves left": left}
            self.assertEqual(self.page.counters, expected)
        self.assertEqual(state, {"large": 4_000_000, "fine": 4000})

    def test_a_long_move_is_finished_and_is_paid_for_in_moves(self):
        self.open(write_fuse(self.work, 290))
        for _ in range(6):
            self.move("a")
        left = self.page.counters["Moves left"]
        self.assertEqual(self.page.counters, self.engine.state | {"Moves left": left})
        self.assertLess(left, MOVES - 6)

    def test_a_move_that_is_too_long_shows_no_board(self):
        self.open(write_fuse(self.work, 5000))
        self.assert_lock_stops_it("needs more ticks")

    def test_a_state_that_leaves_its_range_shows_no_board(self):
        self.open(write_game(self.work, [whole("run", 5)], "abcdefgh", LOCK, {"run": {"kept": 1}}))
        self.assert_lock_stops_it("A number has grown")

    def test_a_neuron_that_outgrows_its_property_shows_no_board(self):
        # "zero" is always 0, but intervals take it to be large, and so cannot bound "large".
        nodes = LOCK | {"one": {"run": 9, 1: -4}, "thrice": {"run": 27, 1: -12}, "zero": {"one": 3, "thrice": -1}}
        nodes |= {"large": {"zero": 1_000_000, "lit": 1_234_567}, "twin": {"large": 1}}
        game = write_game(self.work, [whole("run", 5)], "abcdefgh", nodes, {"run": {"next": 1, "large": 1, "twin": -1}})
        neuralengine("export", game, "--to", "cart", "--certify", "-o", self.work / "certified.cart")
        self.open(self.work / "certified.cart")
        self.assert_lock_stops_it("A number has grown")

    def assert_lock_stops_it(self, words):
        for count in range(6):
            self.assertEqual(self.page.counters["run"], count)
            self.page.move("a")
        self.assertEqual((self.page.cells, self.page.counters, self.page.offered), ([], {}, []))
        self.assertEqual([words in message for message in self.page.messages], [True])
        self.page.click("Start again")
        self.assertEqual((self.page.cells, self.page.messages), ([0], []))

    def test_a_cartridges_text_stays_text(self):
        text = '</title></style><script>"\' onfocus="x" \\ */ } &amp; {{rules}} é'
        neuralengine("export", cart("sokoban"), "--to", "json", "-o", self.work / "game")
        path = self.work / "game/cartridge.json"
        manifest = json.loads(path.read_text())
        screen = manifest["tileScreen"]
        manifest["title"] = manifest["controls"][0]["label"] = screen["counters"][0] = text
        screen["messages"][0]["text"] = text
        path.write_text(json.dumps(manifest))
        self.open(path)
        self.page.move("up")
        self.assertEqual(self.page.counters, {text: 1, "Score": 0, "Moves left": MOVES - 1})
        found = self.browser.value("[document.title, message0.textContent, document.scripts.length]")
        self.assertEqual(found, [text, text, 0])

    @classmethod
    def setUpClass(cls):
        folder = cls.enterClassContext(tempfile.TemporaryDirectory())
        cls.browser = cls.start(Path(folder))
        cls.addClassCleanup(cls.browser.quit)


class InChromium(InBrowser, InDirectory):
    start = staticmethod(lambda folder: Chromium(folder, webgl=False))


class InFirefox(InBrowser, InDirectory):
    start = Firefox


class WithNoBrowser(InDirectory):
    def assert_refused(self, target, words):
        self.assertIn(words, neuralengine("export", target, "--to", "css", "-o", self.work / "page.html", status=1))
        self.assertFalse((self.work / "page.html").exists())

    def test_refusals_give_the_reason(self):
        def game(state, output, **screen):
            nodes = {"turned": {"n": -1, 1: 1}}
            return write_game(self.work, [state], "a", nodes, {"n": output}, **screen)

        self.assert_refused(cart("counter"), "does not declare which state is its screen")
        self.assert_refused(cart("bounce"), "its screen, and it does not rest between presses")
        self.assert_refused(cart("flappy"), "goes on by itself")
        self.assert_refused(game(whole("n", 1), {"turned": 1}), 'as it starts, "n" is still changing')
        self.assert_refused(game(whole("n", 9), {"n": 1, "a": 1}), "in a sample of play")
        self.assert_refused(game({"name": "n", "min": 0, "max": 1}, {"a": 0.1}), "a browser could round")
        self.assert_refused(game(whole("n", 2**25), {"n": 1}), "a browser could round")
        self.assert_refused(game(whole("n", 2**24 - 1), {"n": 1}), "is a whole number within")
        self.assert_refused(game(whole("n", 1), {"n": 1}, buttons=["b"]), 'control "b"')
        self.assert_refused(game(whole("n", 1), {"n": 1}, columns=2), "need 3 outputs")
        self.assert_refused(game(whole("n", 1), {"n": 1}, tiles=[["y"]]), "not in the palette")
        self.assert_refused(game(whole("n", 1), {"n": 1}, background="red;"), "is not a colour")
        chain = {f"x{i}": {f"x{i - 1}" if i else "n": 1} for i in range(5000)}
        self.assert_refused(write_game(self.work, [whole("n", 1)], "a", chain, {"n": {"x4999": 1}}), "too large")

    def test_a_screen_survives_both_formats(self):
        neuralengine("export", cart("snake"), "--to", "json", "-o", self.work / "game")
        neuralengine("export", self.work / "game", "--to", "cart", "-o", self.work / "again.cart")
        self.assertEqual((self.work / "again.cart").read_bytes(), cart("snake").read_bytes())
        neuralengine("export", cart("counter"), "--to", "json", "-o", self.work / "game")
        self.assertFalse((self.work / "game/screen.json").exists())

    def test_the_gallery_has_the_pages(self):
        site = self.work / "site"
        neuralengine("gallery", cart("sokoban"), cart("counter"), "-o", site)
        neuralengine("export", cart("sokoban"), "--to", "css", "-o", self.work / "page.html")
        self.assertEqual((site / "sokoban-css.html").read_text(), (self.work / "page.html").read_text())
        self.assertIn('<a href="sokoban-css.html">', (site / "index.html").read_text())
        neuralengine("gallery", cart("counter"), "-o", site)
        self.assertEqual(sorted(path.name for path in site.iterdir()), ["counter.html", "counter.png", "index.html"])
