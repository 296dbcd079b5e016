"""Drives the real window, on a display of its own."""

import json
import os
import shutil
import signal
import subprocess
import time
import unittest
from array import array
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from program import PROGRAM, ProgramTest
from widgets import FIRST_MENU, find_widget

TIMEOUT_SECONDS = 60
BENCHMARK_TIMEOUT_SECONDS = 400

# Many inputs wait for a frame, so frames are made as cheap as they can be.
PLAIN_LOOK = {
    **dict.fromkeys(("shadows", "occlusion", "mottle", "waves", "clouds", "relief", "smooth_edges"), False),
    "vegetation": 0, "haze": 0, "filtering": 0, "geometry_error": 12,
}


class Window(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("settings/quadrel/settings.json", json.dumps(PLAIN_LOOK))
        self.open_display()

    def open_display(self) -> None:
        reading, writing = os.pipe()
        self.start(["Xvfb", "-displayfd", str(writing), "-screen", "0", "800x600x24", "-noreset"], (writing,))
        os.close(writing)
        with os.fdopen(reading) as number:
            self.select_display(":" + number.readline().strip())

    def select_display(self, display: str) -> None:
        self.env["DISPLAY"] = display
        self.env["QUADREL_WIDGET_REPORT"] = str(self.folder / f"widgets{display}.tsv")

    def start(self, command: list[str], keep: tuple[int, ...] = ()) -> subprocess.Popen[bytes]:
        process = subprocess.Popen(command, cwd=self.folder, env=self.env, pass_fds=keep)
        self.addCleanup(process.wait)
        self.addCleanup(process.terminate if command[0] == "Xvfb" else process.kill)
        return process

    def explore(self, *source: str, size: str = "800x600") -> subprocess.Popen[bytes]:
        process = self.start([str(PROGRAM), *source, "--resolution", size])
        self.wait_until(lambda: self.get_title().endswith(" - Quadrel") or self.assertIsNone(process.poll()))
        return process

    def run_xdotool(self, *command: str, may_match_nothing: bool = False) -> str:
        result = subprocess.run(["xdotool", *command], env=self.env, capture_output=True, text=True, check=False,
                                timeout=TIMEOUT_SECONDS)
        # For an unknown key name, xdotool prints a warning and exits with 0.
        if not may_match_nothing and (result.returncode != 0 or "No such key name" in result.stdout + result.stderr):
            self.fail(f"xdotool {' '.join(command)} exited with {result.returncode}: {result.stdout}{result.stderr}")
        return result.stdout.strip()

    def get_title(self) -> str:
        """Returns an empty string if there is no window."""
        return self.run_xdotool("search", "--name", "Quadrel", "getwindowname", may_match_nothing=True)

    def wait_until(self, condition: Callable[[], object], timeout: float = TIMEOUT_SECONDS) -> None:
        deadline = time.monotonic() + timeout
        while not condition():
            if time.monotonic() > deadline:
                self.fail(f"timed out after {timeout} s, with the window title {self.get_title()!r}")
            time.sleep(0.05)

    def get_widget_report(self, timeout: float = TIMEOUT_SECONDS) -> str:
        """Waits until the explorer has handled all input so far."""
        path = Path(self.env["QUADREL_WIDGET_REPORT"])
        # A report that is still being written would predate the latest input.
        self.wait_until(path.exists, timeout)
        path.unlink()
        self.wait_until(path.exists, timeout)
        return path.read_text(encoding="utf-8")

    def wait_for_title(self, name: str) -> None:
        self.get_widget_report()
        self.wait_until(lambda: self.get_title() == f"{name} - Quadrel", timeout=5)

    def click_widget(self, label: str, window: str | None = None) -> None:
        self.click(*find_widget(self.get_widget_report(), label, window))

    def click(self, x: int, y: int) -> None:
        self.run_xdotool("mousemove", str(x), str(y), "click", "1")

    def drag(self, x: int, y: int, to_x: int, to_y: int) -> None:
        self.run_xdotool(*f"mousemove {x} {y} mousedown 1 mousemove {to_x} {to_y} mouseup 1".split())

    def stroke(self, y: int) -> None:
        self.drag(420, y, 700, y + 40)

    def save(self) -> list[str]:
        self.wait_for_title("world.quadrel*")
        self.run_xdotool("key", "ctrl+s")
        self.wait_for_title("world.quadrel")
        return self.cells("world.quadrel")

    def test_paint_undo_redo_save_and_reopen(self) -> None:
        self.quadrel("export", "--preset", "planet", "--size", 48, "-o", "world.quadrel")
        original = self.cells("world.quadrel")
        explorer = self.explore("world.quadrel", "--camera", "air")
        self.run_xdotool("key", "b", "comma", "r")
        self.stroke(300)
        first = self.save()
        self.assertGreater(sum(",0,11," in row for row in set(first) - set(original)), 20)
        self.run_xdotool("key", "comma")
        self.stroke(380)
        second = self.save()
        self.assertNotEqual(second, first)
        for keys, expected in (["ctrl+z"], first), (["ctrl+z"], original), (["ctrl+y", "ctrl+y"], second):
            self.run_xdotool("key", *keys)
            self.assertEqual(self.save(), expected)
        self.run_xdotool("key", "ctrl+q")
        self.assertEqual(explorer.wait(60), 0)

        # Reopened, the file is written again with every cell as it was.
        self.explore("world.quadrel", "--camera", "air")
        self.run_xdotool("key", "l")
        self.stroke(300)
        self.assertEqual(self.save(), second)
        self.quadrel("check", "world.quadrel")

    def test_a_level_is_made_from_nothing_and_exported(self) -> None:
        self.explore("--preset", "blank", "--size", "8")
        self.run_xdotool("key", "ctrl+n", "Return")
        self.click_widget("Sculpt")
        self.click_widget("Set height")
        self.drag(520, 220, 660, 220)
        self.click_widget("Ramp")
        self.drag(560, 195, 400, 370)
        self.click_widget("Lower")
        self.drag(600, 430, 720, 430)
        self.click_widget("Lake")
        self.click(660, 435)
        self.click_widget("Road")
        for point in (340, 480), (400, 370), (560, 195), (560, 195):
            self.click(*point)
        self.click_widget("Paint")
        self.click_widget("Forest")
        self.drag(320, 150, 440, 150)
        self.click_widget("Auto-paint")
        self.click_widget("Apply everywhere")
        self.run_xdotool("key", "ctrl+e", "Return", "ctrl+s", "Return")
        self.wait_for_title("blank.quadrel")

        # Auto-paint put sand under the lake and rock on the plateau's sides, and spared the rest.
        materials = Counter(int(row.split(",")[4]) for row in self.cells("blank.quadrel")[1:])
        for sand_forest_rock_road in 0, 7, 8, 11:
            self.assertGreater(materials[sand_forest_rock_road], 100)
        terrain = json.loads(self.read("blank/terrain.json"))
        low, high = terrain["min_height"], terrain["max_height"]
        heights = [low + (high - low) * step / 65535 for step in array("H", self.read("blank/height.r16"))]
        self.assertGreater(sum(abs(height - 12) < 0.01 for height in heights), 200)
        # Along the ramp, many steps from one row to the next are gentle and alike.
        rises = [far - near for far, near in zip(heights, heights[terrain["width"]:]) if 3 < near < 9]
        self.assertGreater(sum(0.05 < rise < 0.3 for rise in rises), 200)

    def test_an_opened_photograph_is_added_as_one_undo_step(self) -> None:
        original = self.new_world()
        shutil.copy(Path(__file__).parents[2] / "docs/images/road.jpg", self.folder / "moss.jpg")
        self.explore("world.quadrel")
        self.run_xdotool("key", "ctrl+o")
        self.run_xdotool("type", "moss.jpg")
        self.run_xdotool("key", "Return", "b")
        self.stroke(300)
        self.assertGreater(sum(",0,12," in row for row in self.save()), 20)
        self.run_xdotool("key", "ctrl+z", "ctrl+z")
        self.assertEqual(self.save(), original)
        self.assertLess((self.folder / "world.quadrel").stat().st_size, 100_000)

    def test_an_added_sheet_is_undone_and_redone(self) -> None:
        self.new_world()
        original = self.read("world.quadrel")
        shutil.copy(Path(__file__).parents[2] / "assets/autotiles/0-road.png", self.folder / "trail.png")
        self.explore("world.quadrel")
        self.run_xdotool("key", "ctrl+o")
        self.run_xdotool("type", "trail.png")
        self.run_xdotool("key", "Return", "b")
        self.click_widget("trail")
        self.stroke(300)
        self.save()
        painted = self.read("world.quadrel")
        for button, expected in ("Undo", original), ("Redo", painted):
            self.click_widget(button)
            self.click_widget(button)
            self.save()
            self.assertEqual(self.read("world.quadrel"), expected)
            self.assertEqual("\ttrail\t" in self.get_widget_report(), button == "Redo")

    def test_a_refitted_mesh_is_undone_and_redone(self) -> None:
        quad = "v 0 0 0\nv {0} 0 0\nv {0} 0 -32\nv 0 0 -32\nf 1 2 3 4\n"
        self.quadrel("export", "--surface", self.write("quad.obj", quad.format(32)), "-o", "world.quadrel")
        original = self.cells("world.quadrel")
        self.explore("world.quadrel")
        self.run_xdotool("key", "i", "ctrl+o")
        self.run_xdotool("type", self.write("wide.obj", quad.format(96)))
        self.run_xdotool("key", "Return")
        self.click_widget("Carry it over")
        refitted = self.save()
        self.assertGreater(len(refitted), len(original))
        for keys, expected in ("ctrl+z", original), ("ctrl+y", refitted):
            self.run_xdotool("key", keys)
            self.assertEqual(self.save(), expected)

    def test_a_missing_widget_or_key_fails_the_test(self) -> None:
        self.explore("--preset", "blank", "--size", "8")
        with self.assertRaisesRegex(AssertionError, "Tool bar: Sculpt"):
            self.click_widget("No such button")
        with self.assertRaisesRegex(AssertionError, "xdotool key"):
            self.run_xdotool("key", "NoSuchKey")

    def test_a_path_is_laid_through_clicked_points_as_one_undo_step(self) -> None:
        (self.folder / "map.csv").write_text(("6," * 59 + "6\n") * 60)
        self.quadrel("export", "--ground", "map.csv", "-o", "world.quadrel")
        original = self.cells("world.quadrel")
        self.explore("world.quadrel", "--camera", "flat:14")
        self.run_xdotool("key", "5")
        for x, y in (400, 100), (600, 200), (450, 320):
            self.click(x, y)
        self.run_xdotool("key", "Return")
        self.assertGreater(sum(",0,11," in row for row in set(self.save()) - set(original)), 30)
        self.run_xdotool("key", "ctrl+z")
        self.assertEqual(self.save(), original)

    def test_unsaved_work_survives_a_crash_and_a_request_to_quit(self) -> None:
        (self.folder / "map.csv").write_text(("0," * 39 + "0\n") * 40)
        explorer = self.explore("--ground", "map.csv")
        self.run_xdotool("key", "b", "comma")
        self.stroke(300)
        copies = self.folder / "settings/quadrel"
        self.wait_until(lambda: list(copies.glob("*.quadrel")))
        painted = self.cells(str(next(copies.glob("*.quadrel"))))
        self.assertNotEqual(painted, self.cells("--ground", "map.csv"))
        explorer.kill()
        self.wait_until(lambda: not self.get_title())

        explorer = self.explore("--size", "32")
        self.run_xdotool("key", "Return")
        self.wait_for_title("map.csv*")
        self.run_xdotool("key", "ctrl+q", "Return", "Return")
        self.assertEqual(explorer.wait(60), 0)
        self.assertEqual(self.cells("map.quadrel"), painted)
        self.assertEqual([path.name for path in copies.iterdir()], ["settings.json"])

    def test_a_recovered_world_saves_to_its_original_file(self) -> None:
        original = self.new_world()
        explorer = self.explore("world.quadrel")
        self.run_xdotool("key", "b", "comma")
        self.stroke(300)
        self.wait_until(lambda: list(self.folder.glob("settings/quadrel/*.quadrel")))
        explorer.kill()
        self.wait_until(lambda: not self.get_title())
        self.explore("--size", "8")
        self.run_xdotool("key", "Return")
        self.assertNotEqual(self.save(), original)

    def test_a_copy_exported_over_the_open_file_causes_no_conflict(self) -> None:
        self.new_world()
        self.explore("world.quadrel")
        self.run_xdotool("key", "b", "comma")
        self.stroke(300)
        self.run_xdotool("key", "ctrl+e")
        self.run_xdotool("type", "world.quadrel")
        self.run_xdotool("key", "Return", "Return")
        self.wait_until((self.folder / "world.previous.quadrel").exists)
        exported = self.cells("world.quadrel")
        self.run_xdotool("key", "comma")
        self.stroke(380)
        self.assertNotEqual(self.save(), exported)

    def test_changed_art_is_reloaded_under_a_saved_painting(self) -> None:
        shutil.copytree(Path(__file__).parents[2] / "assets/bank", self.folder / "bank")
        self.explore("--preset", "overworld", "--size", "32", "--bank", "bank")
        self.run_xdotool("key", "b", "comma")
        self.stroke(300)
        self.wait_for_title("overworld*")
        self.run_xdotool("key", "ctrl+s", "Return")
        self.wait_for_title("overworld.quadrel")
        saved = self.folder / "overworld.quadrel"
        painted, size = self.cells(saved.name), saved.stat().st_size
        for picture in self.folder.glob("bank/*/large-2_*"):
            picture.unlink()
        self.wait_until(lambda: (self.folder / "bank/bank.toml").touch() or time.sleep(1.5) or "*" in self.get_title())
        self.run_xdotool("key", "ctrl+s")
        self.wait_until(lambda: saved.stat().st_size < size)
        # All but the last column, which is the variant.
        self.assertEqual([row.rpartition(",")[0] for row in self.cells(saved.name)],
                         [row.rpartition(",")[0] for row in painted])

    def new_world(self) -> list[str]:
        self.quadrel("export", "--ground", self.write("map.csv", ("0," * 39 + "0\n") * 40), "-o", "world.quadrel")
        return self.cells("world.quadrel")

    def test_input_that_arrives_within_one_frame_is_all_used(self) -> None:
        self.new_world()
        self.quadrel("export", "--size", 200, "-o", "other.quadrel")
        before = self.cells("other.quadrel")
        explorer = self.explore("world.quadrel")
        explorer.send_signal(signal.SIGSTOP)
        self.run_xdotool("key", "ctrl+o")
        self.run_xdotool("type", "absent.quadrel")
        self.run_xdotool("key", "Return", "Return", "ctrl+o")
        self.run_xdotool("type", "other.quadrelxx")
        self.run_xdotool("key", "BackSpace", "BackSpace", "Return", "4", "b", "comma")
        self.click(600, 200)
        self.run_xdotool("key", "ctrl+shift+s")
        self.run_xdotool("type", "copy")
        self.run_xdotool("key", "Return")
        explorer.send_signal(signal.SIGCONT)
        self.wait_for_title("copy.quadrel")
        self.assertTrue(0 < len(set(self.cells("copy.quadrel")) - set(before)) < 200)

    def test_a_save_keeps_what_another_program_saved_meanwhile(self) -> None:
        self.new_world()
        self.explore("world.quadrel")
        self.quadrel("export", "--size", 8, "-o", "theirs.quadrel")
        self.write("world.quadrel", self.read("theirs.quadrel"))
        self.run_xdotool("key", "b", "comma")
        self.stroke(300)
        self.wait_for_title("world.quadrel*")
        self.run_xdotool("key", "ctrl+s", "Return")
        self.wait_for_title("world.quadrel")
        self.assertEqual(self.read("world.previous.quadrel"), self.read("theirs.quadrel"))

    def test_a_recovery_copy_is_offered_to_one_explorer_at_a_time(self) -> None:
        self.new_world()
        copy = self.write("settings/quadrel/unsaved-1-1.quadrel", self.read("world.quadrel"))
        self.explore("--size", "8")
        first = self.env["DISPLAY"]
        self.open_display()
        second = self.explore("--size", "8")
        # With a question open, it would not quit.
        self.run_xdotool("key", "ctrl+q")
        self.assertEqual(second.wait(60), 0)
        self.select_display(first)
        self.run_xdotool("key", "Return")
        self.wait_for_title("recovered*")
        self.assertTrue((self.folder / copy).exists())

    def test_moving_a_layer_keeps_the_undo_history(self) -> None:
        original = self.new_world()
        self.explore("world.quadrel")
        self.run_xdotool("key", "b", "comma")
        self.stroke(300)
        painted = self.save()
        self.click_widget("Materials")
        self.click_widget("Lower layer")
        self.assertNotEqual(self.save(), painted)
        for expected in (painted, original):
            self.run_xdotool("key", "ctrl+z")
            self.assertEqual(self.save(), expected)

    def test_a_stroke_that_ends_a_rename_is_whole_and_follows_it(self) -> None:
        original = self.new_world()
        self.explore("world.quadrel")
        self.run_xdotool("key", "b", "comma")
        self.click_widget("Materials")
        self.drag(300, 450, 700, 500)
        expected = self.save()
        self.run_xdotool("key", "ctrl+z")
        self.click_widget("Name")
        self.run_xdotool("type", "Track")
        # The pause lets the rename be applied while the button is down.
        self.run_xdotool(*"mousemove 300 450 mousedown 1 sleep 2 mousemove 700 500 mouseup 1".split())
        self.assertEqual(self.save(), expected)
        self.run_xdotool("key", "ctrl+z")
        self.assertEqual(self.save(), original)
        # The rename is the earlier undo step, so it is still in effect.
        self.assertIn("Materials\tTrack\t", self.get_widget_report())

    def test_undo_during_a_gesture_keeps_the_previous_edit(self) -> None:
        self.new_world()
        self.explore("world.quadrel")
        self.run_xdotool("key", "b", "comma")
        self.stroke(300)
        self.run_xdotool("key", "ctrl+s", "5")
        self.click(400, 100)
        self.run_xdotool(*"key ctrl+z p mousemove 400 100 mousedown 1 key ctrl+z mouseup 1".split())
        self.run_xdotool("key", "ctrl+shift+s")
        self.run_xdotool("type", "copy")
        self.run_xdotool("key", "Return")
        self.wait_for_title("copy.quadrel")
        self.assertEqual(self.cells("copy.quadrel"), self.cells("world.quadrel"))

    def test_heights_that_remove_water_need_a_second_confirmation(self) -> None:
        self.quadrel("export", "--size", 256, "--seed", 5, "-o", "world.quadrel")
        self.write("slope.asc", "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n5 9\n5 9\n")
        self.explore("world.quadrel", "--camera", "flat:2")
        for answer, name in ("Escape", "cancelled"), ("Return", "replaced"):
            self.run_xdotool("key", "ctrl+o")
            self.run_xdotool("type", "slope.asc")
            self.run_xdotool("key", "Return", "Return", answer, "ctrl+shift+s")
            self.run_xdotool("type", name)
            self.run_xdotool("key", "Return")
            self.wait_for_title(f"{name}.quadrel")
        self.assertEqual(self.read("cancelled.quadrel"), self.read("world.quadrel"))
        self.assertNotEqual(self.read("replaced.quadrel"), self.read("world.quadrel"))

    def test_keys_work_on_a_russian_keyboard(self) -> None:
        original = self.new_world()
        subprocess.run(["setxkbmap", "ru"], env=self.env, check=True)
        self.explore("world.quadrel")
        self.run_xdotool("key", "Cyrillic_i", "Cyrillic_be")
        self.stroke(300)
        self.wait_for_title("world.quadrel*")
        self.run_xdotool("key", "ctrl+Cyrillic_yeru")
        self.wait_for_title("world.quadrel")
        self.assertNotEqual(self.cells("world.quadrel"), original)

    def test_the_benchmark_is_saved_as_the_command_writes_it(self) -> None:
        self.new_world()
        self.explore("world.quadrel", size="400x150")
        self.run_xdotool("search", "--name", "Quadrel", "windowmove", "--sync", "0", "0")
        self.click_widget("Help")
        self.click_widget("Run the benchmark", FIRST_MENU)
        self.get_widget_report(BENCHMARK_TIMEOUT_SECONDS)
        self.click_widget("Help")
        self.click_widget("Save its results...")
        self.run_xdotool("key", "Return")
        self.wait_until((self.folder / "benchmark.json").exists)
        self.assertGreater(json.loads(self.read("benchmark.json"))["results"]["flyover"]["median_ms"], 0)

    def test_resizing_changes_the_screenshot(self) -> None:
        self.explore("--preset", "overworld", "--size", "32")
        self.run_xdotool("search", "--name", "Quadrel", "windowsize", "700", "400")
        expected = (700).to_bytes(4, "big") + (400).to_bytes(4, "big")
        self.wait_until(lambda: self.run_xdotool("key", "F12") or time.sleep(0.3)
                        or any(p.read_bytes()[16:24] == expected for p in self.folder.glob("quadrel-*.png")))


if __name__ == "__main__":
    unittest.main()
