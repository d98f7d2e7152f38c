"""The exported page, in a real browser, against the command."""

import json
import random
import re
import time

from browser import Chromium, Firefox
from command import BUILD, ROOT, InDirectory, cart, games, info, neuralengine, run
from PIL import Image, ImageChops

DESKTOP = (720, 520)
PHONE = (360, 600)


class AgainstCommand:
    def open(self, target, size=DESKTOP, *how):
        self.target = target
        neuralengine("export", target, "--to", "html", "-o", self.work / "page.html")
        self.browser.open(self.work / "page.html", size, *how)

    def assert_state(self, *play):
        self.assertEqual(self.browser.value("engine.values()"), run(self.target, *play)["state"])

    def assert_pixels(self, *play):
        shown = self.browser.canvas(self.painter)
        size = f"{shown.width}x{shown.height}"
        neuralengine("render", self.target, *play, "--size", size, "-o", self.work / "frame.png")
        gaps = ImageChops.difference(shown, Image.open(self.work / "frame.png")).getextrema()
        is_trained = any(part["name"] == "color head" for part in info(self.target)["picture"]["parts"])
        self.assertLessEqual(max(most for _, most in gaps), 1 if is_trained else 0)

    def check_every_game(self):
        """By the calls that the page offers to scripts. Returns how many there were."""
        names = sorted(path.stem for path in BUILD.glob("cartridges/*.cart"))
        for name in names:
            with self.subTest(game=name):
                self.open(cart(name))
                dice = random.Random(name)
                controls = [control["name"] for control in info(cart(name))["controls"] if control["role"] != "reset"]
                stretches = [dice.sample(controls, min(len(controls), 2)) for _ in range(15)]
                before = self.browser.value(
                    f"""(() => {{
                      [engine.paused, screen.quality, screen.drawnBy] = [true, "sharp", "cpu"];
                      const before = engine.tick;
                      for (const held of {json.dumps(stretches)}) {{
                        held.forEach((name) => engine.hold(name));
                        engine.step(40);
                        held.forEach((name) => engine.release(name));
                      }}
                      return before;
                    }})()"""
                )
                lines = ("40 " + " ".join(f"{name}=1" for name in held) for held in stretches)
                (self.work / "inputs").write_text("\n".join([str(before), *lines]))
                self.assert_state("--inputs", self.work / "inputs")
                self.assert_pixels("--inputs", self.work / "inputs", "--set", "paused=1")
                self.assertEqual(self.browser.errors(), [])
        return len(names)


class InFirefox(AgainstCommand, InDirectory):
    painter = "a worker"

    def test_every_game(self):
        self.browser = Firefox(self.work)
        self.addCleanup(self.browser.quit)
        self.assertGreaterEqual(self.check_every_game(), 23)


class Size(InDirectory):
    def test_a_page_is_its_cartridge_and_a_fixed_part(self):
        sizes = {}
        for path in BUILD.glob("cartridges/*.cart"):
            neuralengine("export", path, "--to", "html", "-o", self.work / "page.html")
            sizes[path.stem] = ((self.work / "page.html").stat().st_size, path.stat().st_size)
        self.assertLess(sizes["flappy"][0], 400_000)
        least_page, least_cart = sizes.pop("bounce")
        for page, cartridge in sizes.values():
            self.assertLessEqual(page - least_page, 1.5 * (cartridge - least_cart) + 100)  # The titles differ.


class PageTest(AgainstCommand):
    """Run once with WebGL2 and once without."""

    def setUp(self):
        super().setUp()
        self.browser = Chromium(self.work, webgl=self.painter == "WebGL2")
        self.addCleanup(self.browser.quit)

    def open_paused(self, target, size=DESKTOP, phone=False):
        """Returns the options that bring the command to the same state."""
        self.open(target, size, phone)
        self.browser.click("#pause")
        return ["--ticks", self.browser.value("engine.tick")]

    def play_script(self, name, phone):
        """600 ticks of keys or fingers; the same play goes into an inputs file."""
        browser, dice = self.browser, random.Random(1)
        lines = [str(self.open_paused(cart(name), PHONE if phone else DESKTOP, phone)[1])]
        controls = [control for control in info(cart(name))["controls"] if control["role"] != "pilot"]
        usual = [control for control in controls if control["name"] != "reset"]
        for stretch in range(15):
            held = dice.sample(usual, min(len(usual), dice.randint(0, 2)))
            if stretch == 2:
                held = [control for control in controls if control["name"] == "reset"]
            if phone and held:
                browser.touch(*(f"[data-control='{control['name']}']" for control in held))
            for control in [] if phone else held:
                browser.key(control["keys"][0].lower(), "keyDown")
            browser.value("engine.step(40)")
            if phone and held:
                browser.touch()
            for control in [] if phone else held:
                browser.key(control["keys"][0].lower(), "keyUp")
            lines.append(" ".join(["40", *(control["name"] for control in held)]))
        (self.work / "inputs").write_text("\n".join(lines))
        return ["--inputs", self.work / "inputs"]

    def sharpen(self):
        self.browser.click("#more")
        self.browser.choose("quality", "sharp")
        self.browser.choose("painter", "gpu")  # where there is one
        self.browser.click("#more")

    def test_every_game_by_keys_and_by_touch(self):
        for name in games("pong"):
            for phone in (False, True):
                with self.subTest(game=name, phone=phone):
                    play = self.play_script(name, phone)
                    self.assert_state(*play)
                    self.sharpen()
                    self.assert_pixels(*play, "--set", "paused=1")
                    for part in ("document.body", "window.actions", "window.extras"):
                        self.assertTrue(self.browser.value(f"{part}.scrollHeight <= {part}.clientHeight"))
                    self.assertEqual(self.browser.errors(), [])

    def test_a_picture_too_large_for_float32_is_drawn_on_the_cpu(self):
        self.open_paused(ROOT / "tests/data/cases/glpic.json")
        self.sharpen()
        self.assertEqual(self.browser.canvas("a worker").getpixel((5, 5)), (255, 0, 0))

    def test_a_picture_from_elsewhere(self):
        self.open_paused(ROOT / "tests/data/samples/blocks.json")
        self.sharpen()
        self.assert_pixels()


class WithWebGl(PageTest, InDirectory):
    painter = "WebGL2"

    def test_the_faster_of_the_two_draws(self):
        """Each is given a delay in turn, so that the machine's own speed decides nothing."""
        for slowed, self.painter in (("gpu", "a worker"), ("cpu", "WebGL2")):
            play = [*self.open_paused(cart("counter")), "--set", "paused=1"]
            self.browser.wait("screen.race.pixels > 0 && !screen.busy")
            self.browser.value(
                f"""(() => {{
                  const draw = screen.{slowed}.draw.bind(screen.{slowed});
                  const delay = () => new Promise((resume) => setTimeout(resume, 1000));
                  screen.{slowed}.draw = (frame) => delay().then(() => draw(frame));
                  [screen.quality, screen.race.pixels] = ["sharp", 0];
                }})()"""
            )
            self.browser.wait("screen.race.pixels > 0")
            self.assert_pixels(*play)

    def test_a_lost_context(self):
        play = [*self.open_paused(cart("catch")), "--set", "paused=1"]
        self.sharpen()
        self.assert_pixels(*play)
        self.browser.value("(window.loss = screen.gpu.gl.getExtension('WEBGL_lose_context')).loseContext()")
        self.painter = "a worker"
        self.assert_pixels(*play)
        self.browser.value("loss.restoreContext()")
        self.painter = "WebGL2"
        self.assert_pixels(*play)


class WithoutWebGl(PageTest, InDirectory):
    painter = "a worker"

    def test_every_game(self):
        self.assertGreaterEqual(self.check_every_game(), 23)

    def test_a_script_after_the_pages_own_hears_its_events(self):
        self.open(cart("flappy"))
        page = self.work / "page.html"
        script = """<script>
          const { engine } = neuralEngine, heard = (window.heard = []);
          engine.onEvent = (name, tick) => {
            if (heard.push([tick, name]) === 1) throw new Error("mine");
          };
          engine.hold("autopilot");
          engine.step(30000);
        </script>"""
        page.write_text(page.read_text().replace("</body>", script + "</body>"))
        self.browser.open(page, DESKTOP)
        self.browser.wait("heard.at(-1)[0] > 30000")  # as it goes on by the clock
        ticks, heard = self.browser.value("[engine.tick, heard]")
        trace = map(
            json.loads,
            neuralengine("run", self.target, "--hold", "autopilot", "--ticks", ticks, "--trace").splitlines(),
        )
        self.assertEqual(heard, [[line["tick"], name] for line in trace for name, on in line["readouts"].items() if on])
        self.assertGreater(len(heard), 1024)
        self.assertEqual(len([error for error in self.browser.errors() if "mine" in error]), 1)
        refusal = "(() => { try { engine.hold('jump'); } catch ({ code, message }) { return [code, message]; } })()"
        self.assertEqual(
            self.browser.value(refusal), [5, 'unknown control "jump"; known: "flap", "reset", "autopilot"']
        )

    def test_the_script_in_the_manual(self):
        self.open(cart("flappy"))
        script = re.search(r"```js\n(.*?)```", (ROOT / "docs/shipping.md").read_text(), flags=re.S)[1]
        self.browser.driver.execute_script(script)
        self.assertEqual(self.browser.driver.title, f"Score {self.browser.value('engine.values().score')}")

    def test_a_short_tap_counts_and_the_pilot_toggles(self):
        start = self.open_paused(cart("flappy"), PHONE, phone=True)
        self.browser.touch("#stage")
        self.browser.touch()
        self.browser.key(".")
        self.browser.key("a")
        self.browser.value("engine.step(300)")
        (self.work / "inputs").write_text(f"{start[1]}\nflap\n300 autopilot")
        self.assert_state("--inputs", self.work / "inputs")

    def test_a_host_that_blocks_workers_or_scripts(self):
        self.open(cart("catch"))
        page = self.work / "page.html"
        whole = page.read_text()

        def open_with(addition):
            page.write_text(whole.replace("<title>", addition + "<title>", 1))
            self.browser.open(page, DESKTOP)

        self.painter = "the page"
        for addition in (
            """<meta http-equiv="Content-Security-Policy" content="worker-src 'none'">""",
            "<script>Worker = function () { throw new DOMException('', 'SecurityError'); }</script>",
        ):
            open_with(addition)
            self.browser.click("#pause")
            self.sharpen()
            self.assert_pixels("--ticks", self.browser.value("engine.tick"), "--set", "paused=1")
        open_with("""<meta http-equiv="Content-Security-Policy" content="script-src 'self'">""")
        self.assertIn("needs its scripts", self.browser.element("#message").text)
        open_with("""<meta http-equiv="Content-Security-Policy" content="script-src 'unsafe-inline'">""")
        self.assertIn("cannot start: WebAssembly", self.browser.element("#message").text)

        # As a browser that knows child-src but not worker-src reads it.
        page.write_text(whole.replace("worker-src blob:;", "", 1))
        self.browser.open(page, DESKTOP)
        self.browser.wait("screen.painter.name === 'a worker'")

    def test_keys_on_other_layouts(self):
        self.open(cart("flappy"))
        for key, code, name in [
            (".", "KeyE", "."),  # Dvorak
            ("'", "KeyQ", "'"),
            ("s", "Semicolon", "s"),
            (",", "KeyM", ","),  # AZERTY
            ("a", "KeyQ", "a"),
            ("&", "Digit1", "1"),
            ("é", "Digit2", "2"),
            ("φ", "KeyF", "f"),  # Greek
            (";", "KeyQ", "q"),
            ("ArrowUp", "ArrowUp", "up"),
        ]:
            event = json.dumps({"key": key, "code": code})
            self.assertEqual(self.browser.value(f"neuralEngine.controls.keyName({event})"), name)

    def test_replays_go_both_ways(self):
        browser = self.browser
        self.open(cart("flappy"))
        browser.click("#more")
        browser.choose("speed", "4")
        browser.click("#record")
        browser.key("a")
        browser.wait("engine.values().score >= 1")
        browser.key("p")
        browser.click("#download")
        replay = self.work / "flappy.replay"
        for _ in range(300):
            time.sleep(0 if replay.exists() else 0.1)
        self.assert_state("--replay", replay)
        browser.key("a")
        browser.click("#replay")
        browser.wait("engine.paused")
        self.assert_state("--replay", replay)

        neuralengine("run", self.target, "--hold", "autopilot", "--ticks", 200, "--record", replay)
        browser.element("#file").send_keys(str(replay))
        browser.wait("engine.paused && engine.tick === 200")
        self.assert_state("--replay", replay)
        self.assertEqual(browser.element("#message").text, "")
        self.assertIn("bird_y", browser.element("#state").text)
        browser.click("#parts canvas")

        neuralengine("run", cart("pong"), "--ticks", 5, "--record", replay)
        browser.element("#file").send_keys(str(replay))
        browser.wait("document.getElementById('message').textContent.includes('from the game \"pong\"')")

    def test_a_hidden_tab_is_not_caught_up(self):
        browser = self.browser
        self.open(cart("bounce"))
        browser.wait("engine.tick > 0")
        browser.value(
            "document.addEventListener('visibilitychange', () => document.hidden ? window.left = engine.tick :"
            " requestAnimationFrame(() => window.back = engine.tick))"
        )
        page = browser.driver.current_window_handle
        browser.driver.switch_to.new_window("tab")
        time.sleep(1)
        browser.driver.switch_to.window(page)
        browser.wait("window.back")
        self.assertEqual(browser.value("back - left"), 0)

    def test_a_cartridges_text_stays_text(self):
        text = '</title></script><!--<script><img src=x onerror=alert(1)> & "{{script}}" é'
        neuralengine("export", cart("counter"), "--to", "json", "-o", self.work / "game")
        path = self.work / "game/cartridge.json"
        manifest = json.loads(path.read_text())
        manifest["title"] = manifest["id"] = manifest["controls"][0]["label"] = text
        path.write_text(json.dumps(manifest))
        neuralengine("gallery", path, cart("counter"), cart("counter"), "-o", self.work / "site")

        browser = self.browser
        browser.open(self.work / "site/index.html", DESKTOP)
        self.assertEqual(browser.element("h2").text, text)
        self.assertEqual(browser.value("[...document.images].map((image) => image.naturalWidth)"), [640] * 3)
        self.assertEqual(browser.value("new Set([...document.links].map(String)).size"), 3)
        browser.click("a")
        browser.wait("engine")
        self.assertEqual(browser.driver.title, text)
        self.assertEqual(browser.element("[data-control='up'] .label").text, text)
        self.assertEqual(browser.value("document.images.length"), 0)
        self.assertEqual(browser.errors(), [])
