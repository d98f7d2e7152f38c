"""The page of lucid worlds in Chromium, by mouse, touch and keys."""

import shutil
import signal
import subprocess
import time
import urllib.error
import urllib.request

import numpy as np
import splats
from browser import Chromium, image_of
from command import BUILD, InDirectory
from lucid_command import WORLDS, lucid, rendered, stand_in_models
from stereo import FOCAL, write_left_shot

HOME = dict.fromkeys(["right", "down", "ahead", "turn", "tilt"], 0)


class Address(str):
    def as_uri(self):
        return self


class InBrowser(InDirectory):
    def setUp(self):
        super().setUp()
        self.browser = Chromium(self.work, webgl=True)
        self.addCleanup(self.browser.quit)

    def open(self, page, size=(640, 480), phone=False):
        self.browser.open(page, size, phone)
        self.browser.wait("window.lucid?.painter")

    def pose(self):
        return self.browser.value("lucid.pose")

    def picture(self):
        self.browser.wait("!lucid.isStale")
        return np.asarray(image_of(self.browser.value("lucid.canvas.toDataURL()").split(",")[1]), float)

    def check_picture(self, world):
        """It is within 2 levels of the reference renderer's."""
        shown, pose = self.picture(), self.pose()
        size, numbers = f"{shown.shape[1]}x{shown.shape[0]}", ",".join(str(pose[name]) for name in HOME)
        self.assertGreater(shown.std(), 10)
        share = splats.share_within(2, shown, rendered(world, "--reference", "--size", size, "--pose", numbers))
        self.assertGreaterEqual(share, 0.999)

    def mouse(self, start, end=None, button="left", seconds=0):
        for kind, (x, y) in [("mousePressed", start), ("mouseMoved", end or start), ("mouseReleased", end or start)]:
            self.browser.send("Input.dispatchMouseEvent", type=kind, x=x, y=y, button=button, clickCount=1)
            time.sleep(seconds if kind == "mousePressed" else 0)

    def fingers(self, *moments, seconds=0):
        """Each moment has the place of each finger."""
        for number, places in enumerate(moments):
            points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(places)]
            self.browser.send(
                "Input.dispatchTouchEvent", type="touchMove" if number else "touchStart", touchPoints=points
            )
        time.sleep(seconds)
        self.browser.touch()

    def tap(self, selector):
        self.browser.touch(selector)
        self.browser.touch()

    def noted(self, words):
        self.browser.wait(f"document.getElementById('notice').textContent.includes({words!r})")


class OneFile(InBrowser):
    def test_a_photograph_by_mouse_and_keys(self):
        picture, depth = write_left_shot(self.work)
        world = self.work / "pair.lucid"
        lucid("lift", picture, "--depth", depth, "--focal", FOCAL, "-o", world)
        lucid("convert", world, "-o", self.work / "pair.html")
        self.open(self.work / "pair.html")
        self.check_picture(world)
        self.mouse((300, 200), (220, 240))
        self.mouse((300, 200), (340, 200), "right")
        self.browser.send("Input.dispatchMouseEvent", type="mouseWheel", x=300, y=200, deltaX=0, deltaY=-200)
        self.browser.wait("lucid.pose.ahead > 0")
        self.assertEqual(self.pose(), HOME | {"right": 0.5, "down": -0.25, "turn": -0.25, "ahead": 0.25})
        self.check_picture(world)
        self.mouse((630, 200), (5, 200))
        self.assertEqual(self.pose()["right"], 1)
        self.browser.click("#home")
        self.assertEqual(self.pose(), HOME)
        self.browser.key("w", "keyDown")
        self.browser.wait("lucid.pose.ahead > 0")
        self.browser.key("w", "keyUp")
        self.mouse((300, 200), seconds=1.5)
        self.noted("lucid serve")
        self.browser.click("#save")
        deadline = time.monotonic() + 60
        while not (self.work / "world.lucid").exists() and time.monotonic() < deadline:
            time.sleep(0.1)
        self.assertEqual((self.work / "world.lucid").read_bytes(), world.read_bytes())
        self.assertEqual(self.browser.errors(), [])

    def test_harmonics_by_touch_and_a_name_that_stays_text(self):
        name = '"><img src=x onerror=alert(1)>{{script}}'
        field = splats.write_ply(self.work / f"{name}.ply", splats.random_vertices(0, 3000, 3))
        keep = shutil.copy(WORLDS / "keep.lucid", self.work / "keep.lucid")
        lucid("convert", field, keep, "-o", self.work / "two.html")
        self.open(self.work / "two.html", (360, 640), phone=True)
        self.assertEqual(self.browser.value("document.getElementById('shelf').options[1].text"), name)
        self.fingers([(100, 200)], [(130, 200)], [(160, 230)])
        self.fingers([(150, 300), (210, 300)], [(120, 280), (240, 280)])
        self.browser.wait("lucid.pose.ahead > 0.3")
        pose = self.pose()
        self.assertTrue(pose["right"] < -0.3 and pose["down"] < -0.1 and pose["tilt"] < -0.1, pose)
        self.check_picture(field)
        self.browser.choose("shelf", "1")
        self.browser.wait("lucid.world.terms === 0")
        self.check_picture(keep)
        self.tap("#back")
        self.browser.wait("lucid.world.terms === 15")
        self.assertEqual(self.pose(), pose)
        self.assertEqual(self.browser.errors(), [])


class Served(InBrowser):
    def ask(self, text, outcome, button="#send"):
        self.browser.element("#text").clear()
        self.browser.element("#text").send_keys(text)
        self.browser.click(button)
        self.noted(outcome)

    def test_holding_editing_stopping_and_going_back(self):
        command = [BUILD / "bin/lucid", "serve", WORLDS / "outpost.lucid", *stand_in_models(self.work)]
        server = subprocess.Popen(command, cwd=self.work, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.enterContext(server)
        self.addCleanup(server.kill)
        address = server.stdout.readline().strip()
        for path, body in [(address.rsplit("/", 2)[0] + "/world", None), (address + "workshop", b"[")]:
            with self.assertRaises(urllib.error.HTTPError):
                urllib.request.urlopen(path, body)

        self.open(Address(address))
        before = self.picture()
        self.mouse((200, 150), seconds=1.5)
        radius = self.browser.element("#circle").rect["width"] / 2
        self.browser.type("lime\n")
        self.noted("Done: lime")
        edited = self.picture()
        rows, columns = np.nonzero((edited != before).any(-1))
        self.assertLess(np.hypot(columns - 200, rows - 150).max(), radius + 2)
        self.assertGreater(edited[150, 200, 1], 240)

        self.ask("for ever", "Painting", "#transform")
        self.browser.click("#stop")
        self.noted("Nothing changed: stopped")
        self.ask("<b>a fault</b>", "Nothing changed: no such colour", "#new")
        np.testing.assert_array_equal(self.picture(), edited)

        self.open(Address(address), (360, 640), phone=True)
        self.assertEqual(self.browser.value("document.documentElement.scrollWidth"), 360)
        self.fingers([(100, 200)], [(130, 200)], [(160, 200)])
        self.browser.wait("lucid.pose.right < -0.3")
        pose, before = self.pose(), self.picture()
        self.fingers([(180, 260)], seconds=1.5)
        self.ask("red", "Done: red")
        self.assertGreater(self.picture()[260, 180, 0], 240)
        self.ask("blue", "Done: blue", "#onward")
        self.assertEqual(self.pose(), HOME)
        for revision in (4, 5):
            self.tap("#back")
            self.browser.wait(f"lucid.revision === {revision}")
        self.assertEqual(self.pose(), pose)
        np.testing.assert_array_equal(self.picture(), before)
        self.assertEqual(self.browser.errors(), [])

        server.send_signal(signal.SIGTERM)
        server.wait(60)
        self.assertGreater(rendered(self.work / "unsaved-1.lucid")[..., 1].max(), 250)
