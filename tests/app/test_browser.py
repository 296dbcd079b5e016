"""Drives the site in Chromium, and compares what comes out with the native program."""

import time
import unittest
import zipfile
from urllib.parse import parse_qsl, urlsplit

from browser import MAP, SITE, SOURCE, TOLERANCE, ChromiumTest, measure_difference
from PIL import Image
from selenium.webdriver.common.keys import Keys


class Browser(ChromiumTest):
    def fragment(self) -> dict[str, str]:
        return dict(parse_qsl(urlsplit(self.browser.current_url).fragment))

    def test_the_site_is_small(self) -> None:
        self.assertLess(sum(path.stat().st_size for path in SITE.rglob("*")), 10_000_000)

    def test_a_link_takes_any_setting_and_passes_none_to_the_next(self) -> None:
        self.start_browser()
        self.visit(MAP + "&hour=23&normal_maps=off", "overworld")
        self.wait_for(lambda: self.fragment().get("normal_maps") == "false")
        self.assertEqual(self.fragment()["hour"], "23")
        self.visit(MAP, "overworld")
        self.wait_for(lambda: "seed" in self.fragment())
        self.assertEqual(self.fragment().keys() & {"hour", "normal_maps", "quality"}, {"quality"})

    def test_paint_undo_download_and_reload(self) -> None:
        self.start_browser()
        self.visit(MAP, "overworld")
        original = self.cells(*SOURCE)
        self.assertEqual(self.save_as("mine"), original)
        self.press("b,")
        self.drag((450, 200), (650, 240))
        first = self.save("mine")
        self.assertGreater(len(set(first) - set(original)), 20)
        self.press(",")
        self.drag((450, 300), (650, 340))
        second = self.save("mine")
        self.assertNotEqual(second, first)
        self.press("z", control=True)
        self.assertEqual(self.save("mine"), first)

        # Both unsaved work and a saved world are there after a reload.
        self.press("y", control=True)
        self.wait_for_title("mine.quadrel*")
        self.reload("mine.quadrel*")
        self.assertEqual(self.save_as("again"), second)
        self.reload("again.quadrel")
        self.assertEqual(self.complaints(), [])
        self.assertEqual({method for method, path in self.requests if "?" not in path}, {"GET"})

    def test_presets_look_as_they_do_natively(self) -> None:
        self.start_browser()
        self.resize(320, 240)
        for preset, size, quality in (
            ("island", 128, "high"), ("planet", 48, "low"), ("quarry", 64, "low"), ("overworld", 64, "low"),
        ):
            with self.subTest(preset):
                self.quadrel("render", "--preset", preset, "--size", size, "--seed", 3, "--quality", quality,
                             "--resolution", "320x240", "-o", "native.png")
                native = Image.open(self.folder / "native.png").convert("RGB")
                self.visit(f"preset={preset}&size={size}&seed=3&quality={quality}&time=0&utm_source=x", preset)
                self.press(Keys.TAB)
                self.wait_for(lambda: measure_difference(self.screen(), native) < TOLERANCE)
                self.assertEqual(self.complaints(), [])

    def test_fingers_pinch_pan_and_paint_and_the_address_follows(self) -> None:
        self.start_browser(pixel_ratio=2)
        self.visit(MAP, "overworld")
        self.assertEqual(self.value("[canvas.width, canvas.height]"), [1600, 1200])
        self.press("b")
        self.touch([(500, 300), (600, 300)], [(475, 300), (625, 300)], [(450, 300), (650, 300)])
        self.wait_for(lambda: self.fragment()["camera"].startswith("flat:32,"))
        zoomed = [float(number) for number in self.fragment()["camera"].split(",")[1:]]
        self.touch([(500, 300), (600, 300)], [(500, 332), (600, 332)])
        self.wait_for(lambda: abs(float(self.fragment()["camera"].split(",")[2]) - (zoomed[1] - 2)) < 0.1)
        self.wait_for_title("overworld")
        self.press(",")
        self.touch([(500, 300)], [(600, 320)])
        self.wait_for_title("overworld*")

    def test_files_come_in_and_several_go_out_as_one_archive(self) -> None:
        self.start_browser()
        self.visit(MAP, "overworld")
        self.write("地图 ground.csv", "0,0,1,1\n0,2,2,1\n0,2,2,1\n")
        self.drop(self.folder / "地图 ground.csv")
        self.wait_for_title("地图 ground.csv")
        self.quadrel("export", "--preset", "overworld", "--size", 8, "-o", "small.quadrel")
        self.press("o", control=True)
        self.choose_files(self.folder / "small.quadrel")
        self.wait_for_title("small.quadrel")

        self.press("e", control=True)
        self.press("map.tmx", Keys.ENTER)
        self.quadrel("export", "small.quadrel", "-o", "map.tmx")
        with zipfile.ZipFile(self.downloaded("map.zip")) as archive:
            self.assertIsNone(archive.testzip())
            self.assertEqual(sorted(archive.namelist()), sorted(
                path.name for path in self.folder.glob("map*") if path.suffix != ".zip"))
        self.assertEqual(self.complaints(), [])

    def test_a_lost_context_comes_back_with_the_work_and_its_history(self) -> None:
        self.start_browser()
        self.visit(MAP, "overworld")
        self.quadrel("render", *SOURCE, "--camera", "flat:16", "--resolution", "800x600", "-o", "native.png")
        original = Image.open(self.folder / "native.png").convert("RGB")
        self.press("b,")
        self.drag((450, 200), (650, 240))
        self.wait_for_title("overworld*")
        self.browser.execute_script(
            "new MutationObserver(() => { window.told = true; }).observe(progress, {attributes: true})")
        self.value("window.told = false")
        self.command("Browser.crashGpuProcess")
        self.wait_for(lambda: self.value("window.told && progress.hidden"))
        self.press("z", control=True)
        self.press(Keys.ESCAPE, Keys.TAB)
        land = (100, 0, 700, 600)
        self.wait_for(lambda: measure_difference(self.screen().crop(land), original.crop(land)) == 0)

    def test_a_world_too_large_for_memory_leaves_a_working_explorer(self) -> None:
        self.start_browser()
        self.resize(160, 120)
        self.visit("preset=overworld&size=16384&quality=low", "island")

    def test_it_says_when_there_is_no_webgl(self) -> None:
        self.start_browser("--use-gl=disabled", "--disable-gpu", "--disable-software-rasterizer")
        self.browser.get(self.address)
        deadline = time.monotonic() + 300
        while not (text := self.browser.find_element("id", "failure-text").text) and time.monotonic() < deadline:
            time.sleep(0.1)
        self.assertIn("graphics acceleration", text)

    def test_an_old_browser_is_told_the_missing_feature_and_the_minimum_versions(self) -> None:
        self.start_browser()
        for feature, removal_script in (
            ("WebGL 2 on an OffscreenCanvas", "OffscreenCanvas.prototype.getContext = () => null"),  # Safari 16.4
            ("WebGL 2 on an OffscreenCanvas", "delete window.OffscreenCanvas"),  # Safari 16.3
            ("module workers", "window.Worker = class { terminate() {} }"),  # Firefox 113
            ("compression streams", "delete window.DecompressionStream"),
            ("WebAssembly exceptions", "delete WebAssembly.Tag"),
        ):
            with self.subTest(removal_script):
                script = self.command("Page.addScriptToEvaluateOnNewDocument", source=removal_script)
                self.browser.get(self.address)
                self.command("Page.removeScriptToEvaluateOnNewDocument", **script)
                self.assertRegex(
                    self.browser.find_element("id", "failure-text").text,
                    f"^This browser lacks {feature}\\. .*Firefox 114, Safari 17")

    def test_the_context_selects_the_first_provoking_vertex(self) -> None:
        # Only ANGLE on Metal and Direct3D offers the extension, so the context gets a recording substitute.
        self.start_browser()
        self.browser.get(f"{self.address}notices/")
        modes = self.value("""import("../graphics.js").then(({createContext}) => {
            const canvas = new OffscreenCanvas(1, 1);
            const modes = [];
            const extension = {FIRST_VERTEX_CONVENTION_WEBGL: 0x8e4d, provokingVertexWEBGL: (mode) => modes.push(mode)};
            canvas.getContext("webgl2").getExtension = (name) => name === "WEBGL_provoking_vertex" ? extension : null;
            createContext(canvas);
            return modes;
        })""")
        self.assertEqual(modes, [0x8E4D])


if __name__ == "__main__":
    unittest.main()
