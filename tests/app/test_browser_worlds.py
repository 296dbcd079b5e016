"""The island and a real terrain draw as they do natively, and run the benchmark, in both browsers."""

import json
import unittest

from browser import MAP, TOLERANCE, ChromiumTest, FirefoxTest, measure_difference
from PIL import Image
from selenium.webdriver.common.keys import Keys
from widgets import FIRST_MENU

STANDARD_CASES = {"solve.ground", "stroke", "flat.32", "flyover", "flyover.high"}


class WorldTests:
    def resize_canvas(self, width: int) -> tuple[int, int]:
        """Firefox's window has a minimum size, so the style sets the canvas's. Returns that size."""
        size = width, width * 3 // 4
        self.value(f"Object.assign(canvas.style, {{width: '{size[0]}px', height: '{size[1]}px'}}) && null")
        self.wait_for(lambda: self.value("canvas.width") == width)
        return size

    def assert_draws_like_native(self, *source: object) -> None:
        width, height = self.resize_canvas(320)
        self.quadrel("render", *source, "--quality", "low", "--resolution", f"{width}x{height}", "-o", "native.png")
        expected = Image.open(self.folder / "native.png").convert("RGB")
        self.press(Keys.TAB)
        self.wait_for(lambda: measure_difference(self.screen().crop((0, 0, width, height)), expected) < TOLERANCE)
        self.press(Keys.TAB)

    def run_benchmark(self) -> dict:
        self.resize_canvas(160)
        self.click_widget("Help")
        self.click_widget("Run the benchmark", FIRST_MENU)
        self.click_widget("Help")
        self.click_widget("Save its results...")
        self.press(Keys.ENTER)
        report = json.loads(self.downloaded("benchmark.json").read_text())
        self.assertLessEqual(STANDARD_CASES, report["results"].keys())
        self.assertGreater(report["results"]["flyover"]["triangles"], 1000)
        return report

    def test_the_island_draws_and_benchmarks(self) -> None:
        self.start_browser()
        self.visit("quality=low&time=0", "island")
        self.assert_draws_like_native("--preset", "island")
        self.assertEqual(self.run_benchmark()["cells"], json.loads(self.quadrel("check", "--json").stdout)["cells"])

    def test_real_terrain_draws_and_benchmarks(self) -> None:
        ground, height = self.real("terrain/jacksboro-ground.csv"), self.real("terrain/jacksboro-height.png")
        self.start_browser()
        self.visit(MAP, "overworld")
        self.drop(height, ground)
        self.wait_for_title(ground.name)
        self.assert_draws_like_native("--ground", ground, "--height", height)
        self.assertEqual(self.run_benchmark()["cells"], 403 * 344)


class Chromium(WorldTests, ChromiumTest):
    pass


class Firefox(WorldTests, FirefoxTest):
    pass


if __name__ == "__main__":
    unittest.main()
