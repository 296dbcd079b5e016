"""No command loses a user's file."""

import json
import shutil
import signal
import subprocess
import time
import unittest

from image_files import png
from program import PROGRAM, ProgramTest

PICTURE = png([[(60, 130, 40)] * 16] * 16)


class Outputs(ProgramTest):
    def files(self) -> dict[str, bytes]:
        return {str(path): path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def assert_refused(self, cause: str, *arguments: object) -> None:
        before = self.files()
        self.assertIn(cause, self.quadrel(*arguments, status=2).stderr)
        self.assertEqual(self.files(), before)

    def writing(self, *arguments: object, temporaries: int = 1) -> subprocess.Popen[bytes]:
        """Returns the program, paused with its output unfinished."""
        process = subprocess.Popen([PROGRAM, *map(str, arguments)], cwd=self.folder, env=self.env)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        while len(list(self.folder.glob(".quadrel-*.tmp"))) < temporaries:
            self.assertIsNone(process.poll())
            time.sleep(0.001)
        process.send_signal(signal.SIGSTOP)
        return process

    def test_no_input_is_replaced(self) -> None:
        for name in ("b/1-grass/grass.png", "b/1-grass/grass_height.png", "c/rock.png", "c/rock_height.png"):
            self.write(name, PICTURE)
        self.write("old.csv", "{}")
        (self.folder / "link.png").symlink_to("c/rock.png")
        for arguments in (
            ["bench", "--ground", self.write("map.csv", "0,0\n0,0\n"), "--csv", "./map.csv"],
            ["bench", "--compare", "old.csv", "--csv", "./old.csv"],
            ["export", "--bank", "b", "-o", "b/1-grass/grass.png"],
            ["render", "--bank", "b/", "-o", "c/../b/1-grass/grass_height.png"],
            ["export", "--bank", "c/rock.png", "-o", "c/rock_height.png"],
            ["export", "--bank", "c", "-o", "link.png"],
        ):
            self.assert_refused("one of the inputs", *arguments, *(["--size", 8] if "--bank" in arguments else []))

    def assert_edit_is_kept(self, name, edited_bytes, *arguments):
        path = self.folder / name
        exported_bytes = path.read_bytes()
        path.write_bytes(edited_bytes)
        previous = path.with_suffix(".previous" + path.suffix)
        self.assertIn(previous.name, self.quadrel(*arguments).stderr)
        self.assertEqual((path.read_bytes(), previous.read_bytes()), (exported_bytes, edited_bytes))
        previous.unlink()

    def test_every_exporter_replaces_its_own_output_and_keeps_an_edited_file(self):
        first, second = self.write("first.csv", "0,1"), self.write("second.csv", "1,0")
        self.write("bank/a.png", PICTURE)
        self.write("bank/b.png", PICTURE)
        arguments = ["export", "--bank", "bank", "--ground"]
        for options, names in (
            (["-o", "map.tmx"], ["map.tmx", "map-ground-0.tsx", "map-ground-1-tiles.png"]),
            (["-o", "map.glb", "--no-vegetation", "--cell-pixels", 4], ["map.glb"]),
            (["-o", "map.csv"], ["map.csv"]),
            (["-o", "out", "--format", "terrain", "--no-vegetation"], ["out/terrain.json", "out/height.r16"]),
        ):
            self.quadrel(*arguments, first, *options)
            self.quadrel(*arguments, second, *options)
            self.assertEqual(list(self.folder.rglob("*.previous*")), [])
            for name in names:
                with self.subTest(name):
                    self.assert_edit_is_kept(name, self.read(name) + b"\n", *arguments, second, *options)

    def test_a_foreign_image_or_edited_tile_set_is_kept(self):
        for arguments in (["export", "--size", 8, "--cell-pixels", 2, "-o", "a.png"],
                          ["render", "--size", 8, "--resolution", "16x16", "-o", "a.png"]):
            self.assertNotIn("kept", self.quadrel(*arguments).stderr)
            self.assert_edit_is_kept("a.png", PICTURE, *arguments)
        arguments = ["export", "--preset", "overworld", "-o", "a.tsx"]
        self.quadrel(*arguments)
        tile = b'<tile id="3"><properties><property name="solid" value="1"/></properties></tile></tileset>'
        self.assert_edit_is_kept("a.tsx", self.read("a.tsx").replace(b"</tileset>", tile), *arguments)

    def test_a_terrain_export_killed_among_its_renames_is_completed_later(self):
        self.write("bank/a.png", PICTURE)
        arguments = ["export", "--bank", "bank", "--format", "terrain", "-o", "out", "--ground"]
        small, large = self.write("small.csv", "0,0"), self.write("large.csv", "0,0,0\n0,0,0")
        for rename_count, next_command in ((3, "check"), (6, "check"), (6, "export")):
            self.quadrel(*arguments, small)
            killer = ["strace", "-o", "/dev/null", "-e", f"inject=/^rename:signal=KILL:when={rename_count}"]
            killed = subprocess.run([*killer, PROGRAM, *arguments, large], cwd=self.folder, check=False)
            self.assertEqual(killed.returncode, -signal.SIGKILL)
            if next_command == "export":
                self.quadrel(*arguments, large)
            self.assertEqual(json.loads(self.quadrel("check", "--json", "out").stdout)["cells"], 6)
            self.assertEqual(list(self.folder.glob("out/*.previous*")), [])

        self.quadrel(*arguments, small)
        subprocess.run([*killer, PROGRAM, *arguments, large], cwd=self.folder, check=False)
        self.write("out/height.r16", "edited after the kill")
        self.quadrel("check", "out")
        self.assertEqual(self.read("out/height.previous.r16"), b"edited after the kill")

    def test_an_edited_zone_is_kept_and_the_export_still_opens(self):
        arguments = ["export", self.real("snowballs"), "--format", "nel", "-o", "out"]
        for options in ([], ["--repair"], ["--repair"], []):
            self.assertNotIn("kept", self.quadrel(*arguments, *options).stderr)
        zone = max((self.folder / "out").rglob("*.zone*"))
        edited_bytes = zone.read_bytes()[::-1]
        zone.write_bytes(edited_bytes)
        self.quadrel(*arguments, "--overwrite")
        self.assertEqual(zone.with_suffix(".previous" + zone.suffix).read_bytes(), edited_bytes)
        self.assertEqual(self.cells("out"), self.cells(self.real("snowballs")))

    def test_zones_keep_their_bank(self) -> None:
        source = self.real("snowballs")
        (self.folder / "zones").mkdir()
        for zone in source.rglob("*.zone*"):
            shutil.copyfile(zone, self.folder / "zones" / zone.name)
        bank = next(source.rglob("*.bank"))
        self.quadrel("export", "zones", "--bank", bank, "--zones", "zones", "--format", "nel", "-o", "out")
        self.assertEqual(len(list(self.folder.glob("out/*.zone*"))), 48)

    def test_every_replaced_world_is_kept(self) -> None:
        worlds = []
        for seed in (1, 2, 2, 3):
            said = self.quadrel("export", "--size", 8, "--seed", seed, "-o", "mine.quadrel").stderr
            worlds.append(self.read("mine.quadrel"))
        self.assertIn("mine.previous-2.quadrel", said)
        self.assertEqual([self.read("mine.previous.quadrel"), self.read("mine.previous-2.quadrel")], worlds[:2])
        self.assertEqual(len(self.files()), 3)

    def test_an_interrupted_map_leaves_all_its_files_as_they_were(self) -> None:
        self.quadrel("export", "--preset", "overworld", "--size", 8, "-o", "a.tmx")
        before = self.files()
        process = self.writing("export", "--size", 200, "-o", "a.tmx", temporaries=5)
        process.send_signal(signal.SIGINT)
        process.send_signal(signal.SIGCONT)
        self.assertEqual(process.wait(), 2)
        self.assertEqual(self.files(), before)

    def test_the_next_save_removes_what_a_killed_one_left(self) -> None:
        process = self.writing("export", "--size", 200, "-o", "a.tmx")
        self.quadrel("export", "--size", 8, "-o", "b.csv")
        self.assertTrue(list(self.folder.glob(".quadrel-*.tmp")), "a live process lost its file")
        process.kill()
        process.wait()
        self.quadrel("export", "--size", 8, "-o", "b.csv")
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), [".quadrel-export", "b.csv"])

    def test_a_dangling_link_is_followed(self) -> None:
        (self.folder / "kept").mkdir()
        (self.folder / "a.csv").symlink_to("kept/real.csv")
        self.quadrel("export", "--size", 8, "-o", "a.csv")
        self.assertTrue((self.folder / "a.csv").is_symlink())
        self.assertTrue(self.read("kept/real.csv").startswith(b"patch,"))

    def test_a_report_to_a_full_disk_fails(self) -> None:
        for arguments in (["check", "--size", "8"], ["check", "--size", "8", "--json"], ["--help"]):
            with open("/dev/full", "wb") as full:
                result = subprocess.run([PROGRAM, *arguments], stdout=full, stderr=subprocess.PIPE, check=False)
            self.assertEqual(result.returncode, 2)
            self.assertIn(b"could not be written", result.stderr)


if __name__ == "__main__":
    unittest.main()
