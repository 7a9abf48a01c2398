"""A test case that runs our programs, and opens the pages that they write in headless Chromium."""

import os
import shutil
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from selenium import webdriver
from selenium.webdriver import ActionChains
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.support.ui import WebDriverWait

BUILD = Path(os.environ["HUNCH_BUILD"])
SOURCE = Path(__file__).resolve().parents[2]
PATIENCE = 120


class BrowserTest(unittest.TestCase):
    """The tests of a class share one browser. Each has a folder of its own."""

    preferences = {}

    @classmethod
    def setUpClass(cls):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for switch in (
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
        ):
            options.add_argument(switch)
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        options.add_experimental_option("prefs", cls.preferences)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        driver = Service(shutil.which("chromedriver"))
        cls.browser = webdriver.Chrome(service=driver, options=options)
        cls.addClassCleanup(cls.browser.quit)

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.emulate()

    def tearDown(self):
        """A page fails its test with a script's error, or by asking for what is not there."""
        self.assertEqual(self.browser.get_log("browser"), [])

    def program(self, name, *arguments, status=0, typed=""):
        """Runs one of our programs in the test's folder, and returns its output or its error."""
        done = subprocess.run(
            [BUILD / "bin" / name, *arguments],
            cwd=self.folder,
            input=typed,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stdout if status == 0 else done.stderr

    def emulate(self, phone=False, dark=False, media="", size=None):
        """A phone is 360 pixels wide and has a touch screen. `media` may be "print"."""
        command = self.browser.execute_cdp_cmd
        size = dict(zip(("width", "height"), size or ((360, 740) if phone else (1200, 900))))
        command(
            "Emulation.setDeviceMetricsOverride", {**size, "deviceScaleFactor": 1, "mobile": phone}
        )
        command("Emulation.setTouchEmulationEnabled", {"enabled": phone})
        scheme = {"name": "prefers-color-scheme", "value": "dark" if dark else "light"}
        command("Emulation.setEmulatedMedia", {"media": media, "features": [scheme]})

    def open(self, name):
        self.browser.get((self.folder / name).as_uri())

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def find_all(self, selector):
        return self.browser.find_elements("css selector", selector)

    def evaluate(self, expression):
        return self.browser.execute_script(f"return {expression}")

    def text(self, selector):
        return self.find(selector).text

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)"
        return self.browser.execute_script(script, selector)

    def wait_until(self, condition):
        return WebDriverWait(self.browser, PATIENCE, 0.01).until(lambda _: condition())

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def box(self, element):
        return self.browser.execute_script("return arguments[0].getBoundingClientRect()", element)

    def middle_of(self, element):
        self.browser.execute_script("arguments[0].scrollIntoView({block: 'nearest'})", element)
        box = self.box(element)
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def click_at(self, point, count=1):
        """`count` is 2 for the second half of a double click, however slow the machine is."""
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "button": "left", "clickCount": count, **point}
            self.browser.execute_cdp_cmd("Input.dispatchMouseEvent", event)

    def tap_at(self, point):
        for kind, points in (("touchStart", [point]), ("touchEnd", [])):
            event = {"type": kind, "touchPoints": points}
            self.browser.execute_cdp_cmd("Input.dispatchTouchEvent", event)

    def tap_uncounted_at(self, point, *seconds):
        """Taps at those times from now, as in a browser that gives each tap the count 1."""
        now = time.time()
        for delay in seconds:
            for kind in ("mousePressed", "mouseReleased"):
                event = {"type": kind, "button": "left", "clickCount": 1, "pointerType": "pen"}
                self.browser.execute_cdp_cmd(
                    "Input.dispatchMouseEvent", {**event, **point, "timestamp": now + delay}
                )

    def assert_fits_the_window(self):
        width = self.evaluate("document.documentElement.scrollWidth")
        self.assertLessEqual(width, self.evaluate("document.documentElement.clientWidth"))
