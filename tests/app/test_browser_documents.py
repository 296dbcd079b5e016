"""The site loses no work across tabs, reloads, saves and exports."""

import unittest
import zipfile
from pathlib import Path

from browser import MAP, SOURCE, ChromiumTest, FirefoxTest
from PIL import Image
from selenium.webdriver.common.keys import Keys

BUILT_IN_MATERIAL_COUNT = 12


class DocumentTests:
    def paint_stroke(self, y: int = 200) -> None:
        self.press("b,")
        self.drag((450, y), (650, y + 40))

    def abandon_painted_import(self, name: str) -> None:
        """Paints on an import in a new tab, and closes that tab without saving."""
        previous_tab = self.browser.current_window_handle
        self.open_tab()
        self.visit(MAP, "overworld")
        self.press(Keys.ESCAPE)
        self.drop(self.folder / self.write(name, ("0," * 39 + "0\n") * 40))
        self.wait_for_title(name)
        self.paint_stroke()
        self.wait_for_title(f"{name}*")
        self.wait_until_stored()
        self.browser.close()
        self.browser.switch_to.window(previous_tab)

    def wait_for_question(self, name: str) -> None:
        self.wait_for(lambda: f'"{name}"' in self.get_question())

    def check_copy_belongs_to_one_tab(self) -> None:
        self.abandon_painted_import("valley.csv")
        first_tab = self.browser.current_window_handle
        self.visit(MAP, "overworld")
        self.assertIn('"valley.csv"', self.get_question())

        # Neither a copy that the first tab is asking about, nor one that it has recovered, is offered again.
        second_tab = self.open_tab()
        self.visit(MAP, "overworld")
        self.assertEqual(self.get_question(), "")
        self.browser.switch_to.window(first_tab)
        self.press(Keys.ENTER)
        self.wait_for_title("valley.csv*")
        self.browser.switch_to.window(second_tab)
        self.reload("overworld")
        self.assertEqual(self.get_question(), "")

        self.browser.switch_to.window(first_tab)
        self.reload("valley.csv*")
        self.assertNotEqual(self.save_as("valley"), self.cells("--ground", "valley.csv"))

    def test_a_recovery_copy_belongs_to_one_tab_and_keeps_its_name(self) -> None:
        self.start_browser()
        self.check_copy_belongs_to_one_tab()

    def test_an_unpainted_import_survives_a_reload(self) -> None:
        self.start_browser()
        self.visit(MAP, "overworld")
        self.drop(self.folder / self.write("地图.csv", "0,0,1,1\n0,2,2,1\n0,2,2,1\n"))
        self.wait_for_title("地图.csv")
        self.reload("地图.csv")
        self.assertEqual(self.save_as("map"), self.cells("--ground", "地图.csv"))

        # A new address takes precedence over the open world.
        self.wait_until_stored()
        self.value(f"location.hash = '{MAP}'")
        self.wait_for_title("overworld")

    def test_exports_do_not_disturb_later_saves(self) -> None:
        self.start_browser()
        self.visit("preset=blank&size=48&camera=flat:16&quality=low", "blank")
        self.press("e", control=True)
        self.press("level", Keys.ENTER)
        with zipfile.ZipFile(self.downloaded("level.zip")) as archive:
            self.assertIn("level/terrain.json", archive.namelist())
            self.assertEqual([name for name in archive.namelist() if "/." in name], [])
        original = self.save_as("level")

        self.paint_stroke()
        self.press("e", control=True)
        self.press("level.quadrel", Keys.ENTER)
        exported = self.cells(self.downloaded("level.quadrel"))
        self.assertNotEqual(exported, original)
        self.assertEqual(self.save("level"), exported)


class Firefox(DocumentTests, FirefoxTest):
    pass


class Chromium(DocumentTests, ChromiumTest):
    def start_browser(self, *flags: str) -> None:
        # Input waits for frames, and these tests read no pixels, so the frames are made cheap.
        super().start_browser(*flags, pixel_ratio=0.25)

    def write_texture_set(self, name: str) -> list[Path]:
        """Returns the paths of its normal, height and colour maps."""
        photograph = Image.open(Path(__file__).parents[2] / "docs/images/road.jpg").resize((200, 200))
        images = {
            "normal": Image.new("RGB", photograph.size, (128, 128, 255)),
            "height": photograph.convert("L"),
            "color": photograph,
        }
        for role, image in images.items():
            image.save(self.folder / f"{name}_{role}.png")
        return [self.folder / f"{name}_{role}.png" for role in images]

    def paint_with_last_material(self, name: str) -> int:
        """Paints with the material that was just added, saves as `name`, and returns the highest index in use."""
        self.press("b")
        self.drag((350, 400), (420, 400))
        return max(int(row.split(",")[4]) for row in self.save_as(name)[1:])

    def test_a_recovery_copy_belongs_to_one_tab_without_web_locks(self) -> None:
        self.start_browser("--host-resolver-rules=MAP plain.test 127.0.0.1", "--no-proxy-server")
        self.address = self.address.replace("127.0.0.1", "plain.test")
        self.check_copy_belongs_to_one_tab()
        self.assertFalse(self.value("'locks' in navigator"))

    def test_each_abandoned_copy_is_offered_until_it_is_deleted(self) -> None:
        self.start_browser()
        for name in "older.csv", "newer.csv":
            self.abandon_painted_import(name)
        self.visit(MAP, "overworld")
        self.wait_for_question("newer.csv")
        self.click_widget("Delete it")
        self.wait_for_question("older.csv")
        self.press(Keys.ESCAPE)
        self.wait_for(lambda: not self.get_question())
        self.wait_until_stored()
        self.open_tab()
        self.visit(MAP, "overworld")
        self.assertIn('"older.csv"', self.get_question())

    def test_saving_a_world_does_not_change_it_in_another_tab(self) -> None:
        self.start_browser()
        self.visit(MAP, "overworld")
        original = self.save_as("shared")
        self.wait_until_stored()
        first_tab = self.browser.current_window_handle
        self.open_tab()
        self.visit(MAP, "overworld")
        for label in "File", "Open recent", "shared.quadrel":
            self.click_widget(label)
        self.wait_for_title("shared.quadrel")
        self.paint_stroke()
        self.assertNotEqual(self.save("shared"), original)
        self.wait_until_stored()
        self.browser.switch_to.window(first_tab)
        self.reload("shared.quadrel")
        self.assertEqual(self.save_as("first"), original)

    def test_open_recent_omits_what_a_reload_has_discarded(self) -> None:
        self.quadrel("export", *SOURCE, "-o", "kept.quadrel")
        self.quadrel("export", "--size", 16, "--format", "terrain", "-o", "discarded")
        self.start_browser()
        self.visit(MAP, "overworld")
        for path in self.folder / "kept.quadrel", self.folder / "discarded":
            self.drop(path)
            self.wait_for_title(path.name)
        self.reload("discarded")
        for label in "File", "Open recent":
            self.click_widget(label)
        with self.assertRaisesRegex(AssertionError, "0 widgets match"):
            self.click_widget("discarded")
        self.click_widget("kept.quadrel")
        self.wait_for_title("kept.quadrel")

    def test_every_dropped_or_chosen_texture_set_adds_one_material(self) -> None:
        self.start_browser()
        self.visit("preset=blank&size=48&camera=flat:16&quality=low", "blank")
        self.drop(*self.write_texture_set("moss"), *self.write_texture_set("clay"))
        self.wait_for_title("blank*")
        self.assertEqual(self.paint_with_last_material("dropped"), BUILT_IN_MATERIAL_COUNT + 1)
        self.click_widget("Edit")
        self.click_widget("Import texture...", window="##Menu_00")
        self.choose_files(*self.write_texture_set("peat"), *self.write_texture_set("loam"))
        self.assertEqual(self.paint_with_last_material("chosen"), BUILT_IN_MATERIAL_COUNT + 3)


if __name__ == "__main__":
    unittest.main()
