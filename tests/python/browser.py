"""An exported page in headless Chromium or Firefox."""

import base64
import io
import json
import re
import shutil
import subprocess
import time

import websocket
from PIL import Image
from selenium import webdriver

KEY_CODES = {"space": (" ", "Space"), "enter": ("Enter", "Enter"), ".": (".", "Period")}
SCOPE = "const {engine, screen} = window.neuralEngine || {};"


def image_of(base64_png):
    return Image.open(io.BytesIO(base64.b64decode(base64_png))).convert("RGB")


class Browser:
    """What both do, given their own value() and errors()."""

    def wait(self, expression):
        deadline = time.monotonic() + 180
        while not self.value(expression):
            assert time.monotonic() < deadline, f"never true: {expression}; {self.errors()}"
            time.sleep(0.05)

    def canvas(self, painter):
        """The pixels on show, once `painter` has drawn the present state."""
        self.wait(
            f"screen.painter.name === '{painter}' && !screen.busy && screen.shown.endsWith(` ${{screen.moment}}`) && "
            "screen.painter.canvas.width === (screen.artSize?.[0] ?? screen.stage.clientWidth)"
        )
        url = self.value("document.querySelector('#stage canvas:not([hidden])').toDataURL()")
        return image_of(url.split(",")[1])


class Chromium(Browser):
    def __init__(self, downloads, webgl):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in ("--headless=new", "--no-sandbox", "--disable-dev-shm-usage", "--disable-background-networking"):
            options.add_argument(flag)
        options.add_argument("--enable-unsafe-swiftshader" if webgl else "--disable-3d-apis")
        options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        self.driver = webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))

    def quit(self):
        self.driver.quit()

    def send(self, command, **parameters):
        return self.driver.execute_cdp_cmd(command, parameters)

    def open(self, page, size, phone=False):
        width, height = size
        self.send("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=phone)
        self.send("Emulation.setTouchEmulationEnabled", enabled=phone, maxTouchPoints=5)
        self.driver.get(page.as_uri())

    def value(self, expression):
        return self.driver.execute_script(f"{SCOPE} return {expression}")

    def element(self, selector):
        return self.driver.find_element("css selector", selector)

    def click(self, selector):
        self.element(selector).click()

    def click_at(self, x, y):
        for kind in ("mousePressed", "mouseReleased"):
            self.send("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)

    def type(self, keys):
        webdriver.ActionChains(self.driver).send_keys(keys).perform()

    def screenshot(self):
        return image_of(self.send("Page.captureScreenshot")["data"])

    def choose(self, name, value):
        self.click(f"#{name} option[value='{value}']")
        self.value("document.activeElement.blur()")

    def key(self, name, *kinds):
        arrow = f"Arrow{name.title()}"
        default = (name, f"Key{name.upper()}") if len(name) == 1 else (arrow, arrow)
        key, code = KEY_CODES.get(name, default)
        for kind in kinds or ("keyDown", "keyUp"):
            self.send("Input.dispatchKeyEvent", type=kind, key=key, code=code)

    def touch(self, *selectors):
        """Puts a finger on each element, or lifts them all."""
        boxes = [self.element(selector).rect for selector in selectors]
        points = [
            {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "id": finger}
            for finger, box in enumerate(boxes)
        ]
        self.send("Input.dispatchTouchEvent", type="touchStart" if points else "touchEnd", touchPoints=points)

    def errors(self):
        return [entry["message"] for entry in self.driver.get_log("browser")]


class Firefox(Browser):
    """Through WebDriver BiDi, which Firefox speaks with no driver."""

    def __init__(self, profile):
        command = ["firefox-esr", "--headless", "--profile", profile, "--remote-debugging-port", "0"]
        log = profile / "log"
        with log.open("w") as output:
            self.process = subprocess.Popen(command, stdout=output, stderr=output)
        deadline = time.monotonic() + 120
        while not (address := re.search(r"listening on (ws://\S+)\n", log.read_text())):
            assert time.monotonic() < deadline and self.process.poll() is None, log.read_text()
            time.sleep(0.1)
        self.socket = websocket.create_connection(f"{address[1]}/session", timeout=180, suppress_origin=True)
        self.logged = []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def quit(self):
        self.send("browser.close")
        self.socket.close()
        self.process.wait(60)

    def send(self, method, **parameters):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": parameters}))
        while (reply := json.loads(self.socket.recv()))["type"] == "event":
            self.logged.append(reply["params"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, page, size):
        self.send("browsingContext.setViewport", context=self.context, viewport={"width": size[0], "height": size[1]})
        self.send("browsingContext.navigate", context=self.context, url=page.as_uri(), wait="complete")

    def value(self, expression):
        body = f"async () => {{ {SCOPE} return JSON.stringify((await ({expression})) ?? null); }}"
        done = self.send(
            "script.callFunction", functionDeclaration=body, awaitPromise=True, target={"context": self.context}
        )
        assert done["type"] == "success", done
        return json.loads(done["result"]["value"])

    def act(self, device, actions):
        self.send(
            "input.performActions", context=self.context, actions=[{"type": device, "id": device, "actions": actions}]
        )

    def click_at(self, x, y):
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.act("pointer", [{"type": "pointerMove", "x": x, "y": y}, *press])

    def type(self, keys):
        codes = keys.replace("\t", webdriver.Keys.TAB)
        self.act("key", [{"type": kind, "value": code} for code in codes for kind in ("keyDown", "keyUp")])

    def screenshot(self):
        return image_of(self.send("browsingContext.captureScreenshot", context=self.context)["data"])

    def errors(self):
        return [entry["text"] for entry in self.logged if entry["level"] == "error"]
