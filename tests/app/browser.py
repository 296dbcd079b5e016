"""Chromium and Firefox, driven against a local server that has only the site."""

import functools
import io
import os
import shutil
import subprocess
import threading
import time
from collections.abc import Callable
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import TypeVar

from PIL import Image, ImageChops, ImageGrab, ImageStat
from program import ProgramTest
from selenium import webdriver
from selenium.webdriver.chrome.service import Service as ChromeService
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.firefox.service import Service as FirefoxService
from widgets import find_widget

SITE = Path(os.environ["QUADREL_SITE"])
WIDTH, HEIGHT = 800, 600
# A smaller canvas scales the interface down.
MIN_WIDTH_IN_UNITS = 640
# The mean difference from the native picture, of 255. Drivers differ in how they round and filter.
TOLERANCE = 2
MAP = "preset=overworld&size=48&camera=flat:16&quality=low&time=0"
SOURCE = ("--preset", "overworld", "--size", 48)
CHROMIUM_FLAGS = [
    "--headless", "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--no-first-run", "--disable-quic",
    "--disable-background-networking", "--disable-component-update", "--disable-sync",
]
Result = TypeVar("Result")


def measure_difference(first: Image.Image, second: Image.Image) -> float:
    return sum(ImageStat.Stat(ImageChops.difference(first, second)).mean) / 3


class BrowserTest(ProgramTest):
    """What both browsers share. A subclass provides `start_browser`, `resize`, `drop` and `screen`."""

    def setUp(self) -> None:
        super().setUp()
        requests = self.requests = []

        class Handler(SimpleHTTPRequestHandler):
            def log_request(self, code: object = "-", size: object = "-") -> None:
                requests.append((self.command, self.path))

        server = ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=SITE.parent))
        threading.Thread(target=server.serve_forever).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        self.address = f"http://127.0.0.1:{server.server_port}/{SITE.name}/"
        self.downloads = self.folder / "downloads"

    def value(self, expression: str) -> object:
        return self.browser.execute_script(f"return {expression}")

    def wait_for(self, condition: Callable[[], Result]) -> Result:
        deadline = time.monotonic() + 900
        while not (result := condition()):
            # While the page reloads itself, the result is None.
            self.assertFalse(self.value("document.getElementById('failure-text')?.textContent"))
            self.assertLess(time.monotonic(), deadline, f"stuck at {self.browser.title!r}")
            time.sleep(0.1)
        return result

    def wait_for_title(self, name: str) -> None:
        self.wait_for(lambda: self.browser.title == f"{name} - Quadrel" and self.value(
            "document.getElementById('progress')?.hidden"))

    def visit(self, fragment: str, name: str) -> None:
        self.browser.get("about:blank")
        self.browser.get(f"{self.address}#{fragment}")
        self.wait_for_title(name)

    def press(self, *keys: str, control: bool = False, shift: bool = False) -> None:
        modifiers = [Keys.CONTROL] * control + [Keys.SHIFT] * shift
        actions = webdriver.ActionChains(self.browser)
        for modifier in modifiers:
            actions.key_down(modifier)
        actions.send_keys(*keys)
        for modifier in modifiers:
            actions.key_up(modifier)
        actions.perform()

    def click(self, x: float, y: float) -> None:
        self.drag((x, y))

    def click_widget(self, label: str, window: str | None = None) -> None:
        self.browser.execute_script(
            "delete document.body.dataset.widgetReport; dispatchEvent(new Event('requestwidgetreport'))")
        x, y = find_widget(self.wait_for(lambda: self.value("document.body.dataset.widgetReport")), label, window)
        scale = min(1, self.value("canvas.clientWidth") / MIN_WIDTH_IN_UNITS)
        self.click(round(x * scale), round(y * scale))

    def drag(self, *points: tuple[float, float]) -> None:
        actions = webdriver.ActionChains(self.browser, duration=0)
        pointer = actions.w3c_actions.pointer_action
        pointer.move_to_location(*points[0]).pointer_down()
        for point in points[1:]:
            pointer.move_to_location(*point)
        pointer.pointer_up()
        actions.perform()

    def choose_files(self, *paths: Path) -> None:
        self.wait_for(lambda: self.value("chooser.open"))
        self.browser.find_element("id", "files").send_keys("\n".join(map(str, paths)))
        self.wait_for(lambda: not self.value("chooser.open"))

    def open_tab(self) -> str:
        """Switches to a new, empty tab, and returns its handle."""
        self.browser.switch_to.new_window("tab")
        self.resize(WIDTH, HEIGHT)
        return self.browser.current_window_handle

    def get_question(self) -> str:
        return self.value("document.body.dataset.question")

    def wait_until_stored(self) -> None:
        self.wait_for(lambda: self.value("document.body.dataset.stored") == "true")

    def reload(self, name: str) -> None:
        self.wait_until_stored()
        self.browser.refresh()
        self.wait_for_title(name)

    def downloaded(self, name: str) -> Path:
        """Waits for a download, and moves it out of the way of the next."""
        path = self.downloads / name
        # Firefox creates an empty file first, and replaces it when the download is complete.
        self.wait_for(lambda: path.exists() and path.stat().st_size > 0)
        return path.replace(self.folder / name)

    def save_as(self, name: str) -> list[str]:
        self.press("s", control=True, shift=True)
        self.press(name, Keys.ENTER)
        cells = self.cells(self.downloaded(f"{name}.quadrel"))
        self.wait_for_title(f"{name}.quadrel")
        return cells

    def save(self, name: str) -> list[str]:
        self.wait_for_title(f"{name}.quadrel*")
        self.press("s", control=True)
        self.wait_for_title(f"{name}.quadrel")
        return self.cells(self.downloaded(f"{name}.quadrel"))


class ChromiumTest(BrowserTest):
    def start_browser(self, *flags: str, pixel_ratio: float = 1) -> None:
        self.pixel_ratio = pixel_ratio
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in [*CHROMIUM_FLAGS, *flags, *(["--no-sandbox"] if os.geteuid() == 0 else [])]:
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "WARNING"})
        self.browser = webdriver.Chrome(service=ChromeService(shutil.which("chromedriver")), options=options)
        self.addCleanup(self.browser.quit)
        self.command("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(self.downloads))
        self.resize(WIDTH, HEIGHT)

    def command(self, name: str, **values: object) -> dict:
        return self.browser.execute_cdp_cmd(name, values)

    def resize(self, width: int, height: int) -> None:
        self.command(
            "Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=self.pixel_ratio,
            mobile=False,
        )

    def touch(self, *steps: list[tuple[int, int]]) -> None:
        """Each step gives the places of all the fingers."""
        for index, fingers in enumerate([*steps, []]):
            kind = "touchStart" if index == 0 else "touchMove" if fingers else "touchEnd"
            points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(fingers)]
            self.command("Input.dispatchTouchEvent", type=kind, touchPoints=points)
            time.sleep(0.3 if index == 0 else 0)

    def drop(self, *paths: Path) -> None:
        for kind in "dragEnter", "dragOver", "drop":
            data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
            self.command("Input.dispatchDragEvent", type=kind, x=100, y=100, data=data)

    def screen(self) -> Image.Image:
        return Image.open(io.BytesIO(self.browser.get_screenshot_as_png())).convert("RGB")

    def complaints(self) -> list[str]:
        # Reading a pixel is how the program waits for a frame to end.
        messages = [entry["message"] for entry in self.browser.get_log("browser")]
        return [message for message in messages if "GPU stall due to ReadPixels" not in message]


class FirefoxTest(BrowserTest):
    def start_browser(self) -> None:
        options = webdriver.FirefoxOptions()
        options.binary_location = shutil.which("firefox-esr")
        options.set_preference("browser.download.folderList", 2)
        options.set_preference("browser.download.dir", str(self.downloads))
        options.set_preference("browser.download.alwaysOpenPanel", False)
        self.display = self.start_display()
        environment = {**self.env, "DISPLAY": self.display, "HOME": str(self.folder)}
        service = FirefoxService(shutil.which("geckodriver"), log_path=os.devnull, env=environment)
        self.browser = webdriver.Firefox(service=service, options=options)
        self.addCleanup(self.browser.quit)
        self.resize(WIDTH, HEIGHT)

    def start_display(self) -> str:
        """Starts the X server through which Firefox reaches Mesa, and returns its DISPLAY."""
        read_end, write_end = os.pipe()
        server = subprocess.Popen(
            ["Xvfb", "-displayfd", str(write_end), "-screen", "0", "1024x900x24", "-noreset"], pass_fds=[write_end])
        self.addCleanup(server.wait)
        self.addCleanup(server.terminate)
        os.close(write_end)
        with os.fdopen(read_end) as pipe:
            return f":{pipe.readline().strip()}"

    def resize(self, width: int, height: int) -> None:
        border_width, border_height = self.value("[outerWidth - innerWidth, outerHeight - innerHeight]")
        self.browser.set_window_size(width + border_width, height + border_height)

    def screen(self) -> Image.Image:
        """Firefox's own screenshots omit a canvas that a worker draws, so this reads the X display."""
        x, y, width, height = map(round, self.value("[mozInnerScreenX, mozInnerScreenY, innerWidth, innerHeight]"))
        return ImageGrab.grab((x, y, x + width, y + height), xdisplay=self.display)

    def drop(self, *paths: Path) -> None:
        """WebDriver cannot drag from the desktop, so a file input supplies the files of a synthetic event."""
        file_input = self.value("""document.body.appendChild(
            Object.assign(document.createElement("input"), {type: "file", multiple: true, hidden: true}))""")
        file_input.send_keys("\n".join(map(str, paths)))
        self.browser.execute_script("""
            const dataTransfer = new DataTransfer();
            for (const file of arguments[0].files) dataTransfer.items.add(file);
            dispatchEvent(new DragEvent("drop", {dataTransfer}));""", file_input)
