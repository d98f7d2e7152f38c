"""Whole games on the page: their sound, their saved state, pixel art, gamepads and the mouse."""

import io

import numpy as np
from browser import Chromium
from command import ROOT, InDirectory, cart, neuralengine, sound_of
from PIL import Image

# Everything that goes to the speakers passes a recorder too.
RECORD_SOUND = """
window.heard = [];
const connect = AudioNode.prototype.connect;
AudioBufferSourceNode.prototype.connect = function (destination) {
  if (!window.recorder) {
    window.recorder = this.context.createScriptProcessor(4096, 2, 2);
    recorder.onaudioprocess = ({ inputBuffer }) => heard.push(...inputBuffer.getChannelData(0));
    connect.call(recorder, destination);
  }
  connect.call(this, recorder);
  return connect.call(this, destination);
};
"""
MAKE_UP_GAMEPADS = """
const buttons = () => Array.from({ length: 17 }, () => ({ value: 0 }));
window.pads = [0, 1, 2, 3].map(() => ({ axes: [0, 0, 0, 0], buttons: buttons() }));
navigator.getGamepads = () => pads;
"""


class Games(InDirectory):
    def setUp(self):
        super().setUp()
        self.browser = Chromium(self.work, webgl=False)
        self.addCleanup(self.browser.quit)
        self.addCleanup(lambda: self.assertEqual(self.browser.errors(), []))

    def open(self, target, script="", size=(720, 640)):
        neuralengine("export", target, "--to", "html", "-o", self.work / "page.html")
        self.browser.send("Page.addScriptToEvaluateOnNewDocument", source=script)
        self.browser.open(self.work / "page.html", size)

    def mouse(self, kind, x, y, **more):
        self.browser.send("Input.dispatchMouseEvent", type=kind, x=x, y=y, **more)

    def test_webassembly_gives_the_samples_of_the_wav(self):
        for name in ("rocks", "platformer"):
            self.open(cart(name))
            samples = self.browser.value(
                """(() => {
                  const fresh = new Engine(engine.runtime);
                  fresh.hold("autopilot");
                  return Array.from({ length: 200 }, () => (fresh.step(), [...fresh.sound(800)])).flat();
                })()"""
            )
            expected = sound_of(self.work, name, "--hold", "autopilot", "--ticks", 200)
            self.assertTrue(expected.any())
            np.testing.assert_array_equal(np.reshape(samples, (-1, 2)), expected)

    def test_the_speakers_get_the_sound_unless_it_is_muted(self):
        browser = self.browser
        self.open(cart("flappy"), RECORD_SOUND)
        browser.key("p")
        browser.wait("neuralEngine.speaker.context.currentTime > 0.2")
        for _ in range(2):
            browser.key("space")
            browser.key(".")
            start = browser.value("neuralEngine.speaker.context.currentTime")
            browser.wait(f"neuralEngine.speaker.context.currentTime > {start + 1}")
            browser.key("m")
        heard = np.array(browser.value("heard")) * 32768
        (self.work / "inputs").write_text("flap\n20")
        expected = sound_of(self.work, "flappy", "--inputs", self.work / "inputs")[:, 0].astype(float)
        # A busy machine may put a gap in it, so it is held by its power and its spectrum.
        self.assertAlmostEqual(np.sum(heard**2) / np.sum(expected**2), 1, delta=0.1)
        self.assertAlmostEqual(self.mean_pitch(heard), self.mean_pitch(expected), delta=25)

    @staticmethod
    def mean_pitch(samples):
        power, hertz = np.abs(np.fft.rfft(samples)) ** 2, np.fft.rfftfreq(len(samples), 1 / 48000)
        return np.average(hertz[hertz < 1000], weights=power[hertz < 1000])

    def test_rocks_is_played_by_keys_and_its_best_comes_back(self):
        browser = self.browser
        self.open(cart("rocks"))
        browser.value("engine.speed = 4")
        for key in ("space", "left", "up"):
            browser.key(key, "keyDown")
        browser.wait("engine.values().burning && engine.values().angle !== 48 && engine.values().best > 0")
        best = browser.value("(engine.paused = true, engine.values().best)")
        neuralengine("export", cart("rocks"), "--to", "json", "-o", self.work / "later")
        manifest = self.work / "later/cartridge.json"
        manifest.write_text(manifest.read_text().replace('"revision": 1', '"revision": 2'))
        self.open(manifest)
        self.assertEqual(browser.value("[engine.values().best, engine.values().score]"), [best, 0])
        browser.value("localStorage.setItem('neuralengine:rocks', btoa('spoilt'))")
        self.open(manifest)
        self.assertIn("The saved state is not kept", browser.element("#message").text)

    def test_the_platformer_is_played_by_keys_and_enlarged_by_a_whole_number(self):
        browser = self.browser
        self.open(cart("platformer"))
        browser.key("space")
        browser.key("right", "keyDown")
        browser.wait("engine.values().hero_x > 120")
        browser.key("space", "keyDown")
        browser.wait("engine.values().hero_y < 170 && (engine.paused = true)")
        browser.value("screen.quality = 'saver'")
        browser.wait("!screen.busy && screen.shown.endsWith(` ${screen.moment}`)")
        (self.work / "now.save").write_bytes(bytes(browser.value("[...engine.save()]")))
        neuralengine("render", cart("platformer"), "--load", self.work / "now.save", "-o", self.work / "own.png")
        shown = Image.open(io.BytesIO(browser.element("#cpu").screenshot_as_png)).convert("RGB")
        np.testing.assert_array_equal(shown, Image.open(self.work / "own.png").resize((640, 480), Image.NEAREST))
        self.open(cart("platformer"), size=(200, 300))
        browser.wait("screen.shown !== ''")
        self.assertEqual(browser.value("[screen.painter.canvas.width, screen.painter.canvas.height]"), [320, 240])

    def test_the_dungeon_is_played_by_mouse_keys_gamepad_and_touch(self):
        browser = self.browser
        self.open(cart("dungeon"), MAKE_UP_GAMEPADS, size=(640, 480))
        self.assertLess((self.work / "page.html").stat().st_size, 1_500_000)

        def changes(name, act):
            before = browser.value(f"engine.values().{name}")
            act()
            browser.wait(f"engine.values().{name} !== {before}")

        def drag():
            for kind, points in (("touchStart", [300]), ("touchMove", [340]), ("touchMove", [380]), ("touchEnd", [])):
                browser.send("Input.dispatchTouchEvent", type=kind, touchPoints=[{"x": x, "y": 150} for x in points])

        changes("heading", drag)
        changes("hero_z", lambda: browser.key("w"))
        changes("shows_map", lambda: browser.key("e"))
        changes("hero_x", lambda: browser.element("[data-control=right]").click())
        slider = browser.element("#actions input").rect
        on_slider = (slider["x"] + slider["width"] - 5, slider["y"] + slider["height"] / 2)
        changes("heading", lambda: self.mouse("mousePressed", *on_slider, button="left", clickCount=1))
        self.mouse("mouseReleased", *on_slider, button="left", clickCount=1)
        browser.wait("engine.read(1).every((held) => held === 0)")
        for kind in ("mousePressed", "mouseReleased"):
            self.mouse(kind, 300, 150, button="left", clickCount=1)
        browser.wait("document.pointerLockElement !== null")
        changes("pitch", lambda: self.mouse("mouseMoved", 300, 190))
        changes("heading", lambda: browser.value("pads[0].axes[2] = 1"))
        changes("pace", lambda: browser.value("pads[0].axes[0] = -1"))

    def test_each_player_has_a_gamepad(self):
        self.open(ROOT / "tests/data/inputs", MAKE_UP_GAMEPADS)
        for act, expected in (
            ("pads[3].buttons[0].pressed = true", "fourth_is,1"),
            ("pads[0].buttons[0].pressed = true", "first_is,1,fourth_is,1"),
            ("[pads[0].axes[0] = -0.55, pads[1].axes[0] = 1]", "lean_is,-0.5,first_is,1,fourth_is,1"),
            ("[pads[0].axes[0] = 0.06, pads[3].buttons[7].value = 1]", "brake_is,1,first_is,1,fourth_is,1"),
            ("[pads[0].buttons[6].value = 1, pads[3] = null]", "first_is,1,trigger_is,1"),
        ):
            self.browser.value(act)
            self.browser.wait(f"Object.entries(engine.readouts()).filter((one) => one[1]).join() === '{expected}'")

    def test_the_other_keys_and_the_mouse(self):
        browser = self.browser
        self.open(ROOT / "tests/data/inputs")
        browser.key("p")
        for key, code in (("F3", "F3"), ("Clear", "Numpad5"), ("Shift", "ShiftLeft"), ("CapsLock", "CapsLock")):
            browser.send("Input.dispatchKeyEvent", type="rawKeyDown", key=key, code=code)
        for x in (300, 310, 325):
            self.mouse("mouseMoved", x, 200)
        self.mouse("mouseWheel", 325, 200, deltaX=0, deltaY=-100)
        self.mouse("mousePressed", 325, 200, button="right", buttons=2, clickCount=1)
        browser.wait("engine.read(1)[3] === 1")
        pressed = {name: value for name, value in browser.value("(engine.step(), engine.readouts())").items() if value}
        self.assertEqual(pressed, {"turn_is": 25, "aim_is": 1, "zoom_is": 1, "f_is": 1, "keypad_is": 1, "caps_is": 1})
        browser.send("Input.dispatchKeyEvent", type="rawKeyDown", key="Shift", code="ShiftRight")
        self.assertEqual(
            browser.value("(engine.step(), [engine.readouts().shift_is, engine.readouts().turn_is])"), [1, 0]
        )
