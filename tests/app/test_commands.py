"""The command line, as scripts use it."""

import csv
import json
import struct
import unittest
from pathlib import Path

from image_files import png
from program import ON_WINDOWS, ProgramTest


class Commands(ProgramTest):
    def png_size(self, name: str) -> tuple[int, ...]:
        return struct.unpack(">II", (self.folder / name).read_bytes()[16:24])

    def test_a_saved_blank_map_takes_heights_rules_and_a_bank(self) -> None:
        def materials(*source: object) -> set[int]:
            return {int(row.split(",")[4]) for row in self.cells(*source)[1:]}

        self.quadrel("export", "--preset", "blank", "--size", 16, "--base-material", "soil", "-o", "a.quadrel")
        self.assertEqual(materials("a.quadrel"), {2})
        self.write("step.asc", "ncols 4\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n" + "0 0 20 20\n" * 2)
        self.assertEqual(materials("a.quadrel", "--height", "step.asc"), {2})
        ruled = "a.quadrel", "--height", "step.asc", "--apply-rules", "bare"
        self.assertEqual(materials(*ruled), {2, 8})
        self.assertEqual(materials(*ruled, "--rock-slope", 89, "--snow-line", 10), {2, 9})
        photograph = Path(__file__).parents[2] / "docs/images/road.jpg"
        for name in "soil", "moss":
            self.write(f"bank/{name}.jpg", photograph.read_bytes())
        said = self.quadrel("export", "a.quadrel", "--bank", "bank", "-o", "b.quadrel").stderr
        self.assertIn("added moss, replaced Soil", said)
        self.assertEqual(materials("b.quadrel"), {2})

    def test_check_reports_a_planet(self) -> None:
        report = json.loads(self.quadrel("check", "--preset", "planet", "--size", 32, "--json").stdout)
        self.assertEqual(
            [report[key] for key in ("patches", "cells", "extraordinary_points", "neighbour_pairs")],
            [6, 6144, 8, 12288],
        )
        self.assertEqual(sum(report["cells_by_layers"]), 6144)
        self.assertEqual(report["illegal_cells"] + report["material_seams"] + report["rotation_seams"], 0)

    def test_real_terrain_has_no_fault_and_draws(self) -> None:
        source = [
            "--bank", self.real("materials"),
            "--ground", self.real("terrain/jacksboro-ground.csv"),
            "--height", self.real("terrain/jacksboro-height.png"),
        ]
        self.assertEqual(json.loads(self.quadrel("check", *source, "--json").stdout)["cells"], 403 * 344)
        self.quadrel("render", *source, "--quality", "low", "--resolution", "200x100", "-o", "a.png")
        self.assertEqual(self.png_size("a.png"), (200, 100))

    def test_faults_give_status_1_until_repaired(self) -> None:
        self.assertIn("seam at patch", self.quadrel("check", self.real("snowballs"), status=1).stdout)
        self.quadrel("export", self.real("snowballs"), "--repair", "--format", "nel", "-o", "mended")
        self.assertIn("No tiling errors", self.quadrel("check", "mended").stdout)
        self.quadrel("export", "mended", "-o", "saved.quadrel")
        self.quadrel("export", "saved.quadrel", "--format", "nel", "--zones", self.real("snowballs"), "-o", "again")
        self.assertIn("No tiling errors", self.quadrel("check", "again").stdout)

    def test_a_map_exports_in_every_format(self) -> None:
        (self.folder / "map.csv").write_text("0,0,0\n0,6,0\n")
        for name in ("a.quadrel", "a.csv", "a.png", "a.tmx", "a.glb"):
            self.quadrel("export", "--ground", "map.csv", "-o", name)
        self.assertEqual(self.png_size("a.png"), (384, 256))
        with (self.folder / "a.csv").open() as rows:
            upper = [(row["x"], row["y"], row["material"]) for row in csv.DictReader(rows) if row["layer"] == "1"]
        self.assertEqual(upper, [("0", "0", "6"), ("1", "0", "6"), ("0", "1", "6"), ("1", "1", "6")])
        self.quadrel("export", "a.quadrel", "-o", "b.csv")
        self.assertEqual((self.folder / "a.csv").read_text(), (self.folder / "b.csv").read_text())

    def test_a_name_may_be_in_any_script(self) -> None:
        self.quadrel("export", "--ground", self.write("é 地图/🌍.csv", "0,6\n"), "-o", "é 地图/🌍.quadrel")
        self.assertIn("🌍.quadrel", [path.name for path in (self.folder / "é 地图").iterdir()])
        self.assertIn("地图.quadrel", self.quadrel("check", "地图.quadrel", status=2).stderr)

    def test_a_sixteen_bit_picture_holds_indices(self) -> None:
        self.write("map.png", png([[(3,), (7,)]], bits=16))
        self.quadrel("export", "--ground", "map.png", "-o", "a.csv")
        with (self.folder / "a.csv").open() as rows:
            self.assertEqual([row["material"] for row in csv.DictReader(rows)], ["3", "7", "7"])

    def test_numbers_are_decimal_and_rounding_is_told(self) -> None:
        self.assertEqual(self.cells("--seed", "010", "--size", "012"), self.cells("--seed", 10, "--size", 12))
        self.quadrel("render", "--size", 8, "--resolution", "010x09", "-o", "a.png")
        self.assertEqual(self.png_size("a.png"), (10, 9))
        for preset in ("quarry", "planet"):
            self.assertIn("rounded from 1 to", self.quadrel("check", "--preset", preset, "--size", 1).stderr)

    def test_the_picture_is_the_same_at_any_cell_size(self) -> None:
        self.write("h.png", png([[(x * y // 4,) for x in range(32)] for y in range(32)]))
        sizes = []
        for metres in (2, 0.001, 100000):
            self.quadrel("render", "--height", "h.png", "--cell-size", metres, "--texture-scale", 0,
                         "--quality", "low", "--resolution", "160x90", "-o", "a.png")
            sizes.append(len(self.read("a.png")))
        # Sky alone would compress to a fraction.
        for size in sizes:
            self.assertAlmostEqual(size / sizes[0], 1, delta=0.05)

    def test_one_cell_is_a_world(self) -> None:
        (self.folder / "one.csv").write_text("3")
        for camera in ("flat", "opening", "ground"):
            self.quadrel("render", "--ground", "one.csv", "--camera", camera, "--quality", "low",
                         "--resolution", "33x1", "-o", "a.png")
            self.assertEqual(self.png_size("a.png"), (33, 1))

    def test_the_import_benchmarks_read_the_files_that_they_make(self) -> None:
        cases = ["import.csv", "import.picture", "import.height", "import.photograph"]
        text = self.quadrel("bench", "--size", 32, "--json", "--only", ",".join(cases)).stdout
        self.assertEqual(set(json.loads(text)["results"]), set(cases))

    def test_bench_reports_and_compares(self) -> None:
        arguments = ["bench", "--size", 64, "--frames", 3, "--resolution", "160x90"]
        text = self.quadrel(*arguments, "--json", "--csv", "frames.csv").stdout
        results = json.loads(text)["results"]
        self.assertEqual(
            set(results),
            {"floor.copy", "solve.ground", "solve.overlay", "stroke", "floor.fill", "floor.empty",
             "flat.32", "flat.8", "flat.2", "flyover", "flyover.high"},
        )
        rows = (self.folder / "frames.csv").read_text().splitlines()
        self.assertEqual(len(rows) - 1, sum(result["samples"] for result in results.values()))
        (self.folder / "old.json").write_text(text)
        self.assertIn("% ±", self.quadrel(*arguments, "--only", "floor.fill", "--compare", "old.json").stdout)

    def test_bad_input_gives_one_message_and_writes_nothing(self) -> None:
        (self.folder / "map.csv").write_text("0,1\n0,x\n")
        (self.folder / "cut.quadrel").write_text("QUAD")
        (self.folder / "a-tiles.png").write_text("a sheet")
        small = ["--size", 8]
        cases: list[tuple[list[object], str]] = [
            (["check", "--size", -4], "--size"),
            (["check", "--size", "0x10"], "--size"),
            (["check", *small, "--seed", "0x10"], "--seed"),
            (["render", *small, "--resolution", "8x0x10", "-o", "a.png"], "--resolution"),
            (["bench", *small, "--only", "solve", "--csv", "cut.quadrel"], "only .csv"),
            (["check", "--size", 16385], "16384"),
            (["check", "--preset", "planet", "--size", 16384], "limit"),
            (["check", "--preset", "blank", "--base-material", "lava"], "the materials are Sand"),
            (["check", "--sea-level", 3], "need --preset blank"),
            (["check", "--snow-line", 3], "need --apply-rules"),
            (["check", "--mountains", "nan"], "--mountains"),
            (["check", "--ground", "map.csv"], "line 2"),
            (["check", "--ground", "map.csv", "--preset", "island"], "excludes"),
            (["check", "absent.quadrel"], "absent.quadrel"),
            (["check", "cut.quadrel"], "cut.quadrel"),
            (["render", *small, "--resolution", "0x5", "-o", "a.png"], "--resolution"),
            (["render", *small, "--camera", "1,2,nan,4,5,6", "-o", "a.png"], "--camera"),
            (["export", *small, "-o", "a.bmp"], ".png"),
            (["export", *small, "-o", "absent/a.csv"], "absent/a.csv"),
            (["export", "--ground", "map.csv", "-o", "map.csv"], "one of the inputs"),
            (["render", "--height", "a-tiles.png", "-o", "a-tiles.png"], "one of the inputs"),
            (["export", "--autotiles", "a-tiles.png", "-o", "a.tsx"], "one of the inputs"),
            (["bench", "--ground", "map.csv", "--csv", "map.csv"], "one of the inputs"),
            (["check", "--ground", ""], "--ground: the value is empty"),
            (["check", "--bank="], "empty"),
            (["check", "cut.quadrel", "--ground", "map.csv"], "combined"),
            (["check", "--height-scale", 10], "needs --height"),
            (["check", *small, "--repair"], "--repair"),
            (["export", *small, "--cell-pixels", 4, "-o", "a.csv"], "--cell-pixels"),
            (["export", *small, "--overwrite", "-o", "a.csv"], "--overwrite"),
            (["export", "cut.quadrel", "--zones", ".", "-o", "a.csv"], "--zones"),
            (["export", "--overlay", "map.csv", "-o", "b.tsx"], ".tmx"),
            (["render", *small, "--camera", "flat", "--hour", 9, "-o", "a.png"], "--hour"),
            (["bench", *small, "--only", "solve", "--frames", 9], "--frames"),
            (["chek"], "command"),
            (["bench", *small, "--only", "warp"], "flyover"),
        ]
        if not ON_WINDOWS:
            cases.append((["view", *small], "no display"))
        for arguments, cause in cases:
            with self.subTest(arguments=arguments):
                message = self.quadrel(*arguments, status=2).stderr
                self.assertIn(cause, message)
                self.assertEqual(sum(line.startswith("quadrel:") for line in message.splitlines()), 1)
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), ["a-tiles.png", "cut.quadrel", "map.csv"])

    def test_an_old_driver_is_named_as_the_cause(self) -> None:
        self.env |= {"LIBGL_ALWAYS_SOFTWARE": "1", "MESA_GL_VERSION_OVERRIDE": "3.1"}
        self.assertIn("OpenGL 3.3", self.quadrel("render", "--size", 8, "-o", "a.png", status=2).stderr)

    def test_sheets_go_out_and_come_back(self) -> None:
        self.write("map.csv", "0,0,0,0,1\n0,1,1,0,1\n0,1,0,1,0\n0,0,0,0,0\n")
        self.quadrel("export", "--overlay", "map.csv", "-o", "before.png")
        for layout in ("blob", "tilesetter", "dual", "wang"):
            self.quadrel("export", "--format", layout, "--kind", 1, "-o", "sheet.png")
            said = self.quadrel("export", "--autotiles", "sheet.png", "--overlay", "map.csv", "-o", "after.png").stderr
            self.assertIn(f"layout {layout}", said)
            self.assertEqual(self.read("after.png"), self.read("before.png"))
        self.quadrel("export", "--format", "dual", "--material", "rock", "--over", "Grass", "--tile-size", 24,
                     "-o", "rock.tsx")
        self.assertIn(b'type="corner"', self.read("rock.tsx"))
        self.write("two.csv", "0,2\n")
        for arguments, words in (
            (["--autotiles", "rock-tiles.png", "--overlay", "two.csv"], "two.csv"),
            (["--format", "blob"], "--material"),
            (["--format", "blob", "--material", "lava"], "the materials are"),
            (["--format", "blob", "--kind", 5], "no kind 5"),
            (["--kind", 1], "--kind applies only to --format blob"),
            (["--margin", 1], "need --autotiles"),
            (["--overlay", "map.csv", "--join", "road,lava"], "lava"),
        ):
            self.assertIn(words, self.quadrel("export", *arguments, "-o", "x.png", status=2).stderr)

    def test_a_join_is_refused_where_it_has_no_effect(self) -> None:
        for arguments in (["-o", "a.tsx"], ["-o", "a.csv"], ["--format", "blob", "--kind", 1, "-o", "a.png"],
                          ["--ground", self.write("map.csv", "0,1\n"), "-o", "a.png"]):
            self.assertIn("--join", self.quadrel("export", "--join", "1,2", *arguments, status=2).stderr)

    def test_a_join_is_saved_and_applies_to_a_saved_world(self) -> None:
        self.quadrel("export", "--overlay", self.write("map.csv", "1,1,2,2\n"), "-o", "apart.quadrel")
        self.quadrel("export", "--overlay", "map.csv", "--join", "road,2", "-o", "joined.quadrel")
        pictures = []
        for source in (["apart.quadrel"], ["apart.quadrel", "--join", "1,2"], ["joined.quadrel", "--join", "1:2"]):
            self.quadrel("export", *source, "-o", "a.png")
            pictures.append(self.read("a.png"))
        self.assertNotEqual(pictures[0], pictures[1])
        self.assertEqual(pictures[1], pictures[2])


if __name__ == "__main__":
    unittest.main()
