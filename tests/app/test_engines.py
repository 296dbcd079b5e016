"""Exports for game engines, from the command line."""

import csv
import json
import struct
import unittest
from typing import Any

from program import ProgramTest

ISLAND = ("--preset", "island", "--size", 64)


class Engines(ProgramTest):
    def scene(self, name: str) -> Any:
        data = self.read(name)
        return json.loads(data[20:20 + struct.unpack_from("<I", data, 12)[0]])

    def test_a_terrain_has_an_engines_size_and_opens_again(self) -> None:
        self.write("wood.csv", ("7," * 19 + "6\n") * 20)
        self.quadrel("export", "--ground", "wood.csv", "--format", "terrain", "--terrain-size", "unity", "-o", "out")
        terrain = json.loads(self.read("out/terrain.json"))
        self.assertEqual((terrain["width"], terrain["height"], terrain["cell_size"]), (33, 33, 1.25))
        self.assertEqual(terrain["materials"][7], "Forest")
        self.assertEqual(len(self.read("out/height.r16")), 2 * 33 * 33)
        plants = list(csv.DictReader(self.read("out/plants.csv").decode().splitlines()))
        self.assertGreater(len(plants), 20)
        for plant in plants:
            self.assertIn(plant["model"] + ".glb", terrain["files"])
            self.assertTrue(0 <= float(plant["east"]) <= 40 and 0 <= float(plant["south"]) <= 40)
        self.assertEqual(json.loads(self.quadrel("check", "--json", "out").stdout)["cells"], 32 * 32)
        self.assertIn("inputs", self.quadrel("export", "out", "--format", "terrain", "-o", "out/", status=2).stderr)

    def test_a_glb_has_normal_maps_water_and_instances(self) -> None:
        told = self.quadrel("export", *ISLAND, "--texel-density", 8, "--plants", 40, "-o", "a.glb").stderr
        self.assertIn("8 texels a metre", told)
        scene = self.scene("a.glb")
        self.assertEqual([scene["nodes"][top]["name"] for top in scene["scenes"][0]["nodes"]],
                         ["Terrain", "Water", "Plants"])
        plants = [node["mesh"] for node in scene["nodes"] if "translation" in node]
        self.assertTrue(len(set(plants)) < len(plants) <= 40)
        for part in scene["meshes"][0]["primitives"]:
            self.assertIn("normalTexture", scene["materials"][part["material"]])
        self.quadrel("export", *ISLAND, "--bake", "--cell-pixels", 2, "--no-water", "--no-vegetation", "-o", "a.glb")
        self.assertEqual([node["name"] for node in self.scene("a.glb")["nodes"]], ["Terrain", "Terrain 1"])

    def test_a_png_shows_water_unless_it_is_turned_off(self):
        export = ["export", "--preset", "blank", "--size", 4, "--cell-pixels", 4, "-o"]
        self.quadrel(*export, "dry.png")
        self.quadrel(*export, "flooded.png", "--sea-level", 3)
        self.quadrel(*export, "hidden.png", "--sea-level", 3, "--no-water")
        self.assertNotEqual(self.read("flooded.png"), self.read("dry.png"))
        self.assertEqual(self.read("hidden.png"), self.read("dry.png"))

    def test_a_tiled_map_takes_the_tile_size_of_a_chipset_over_larger_ground(self):
        self.quadrel("export", "--preset", "overworld", "--format", "blob", "--kind", 1, "-o", "sheet.png")
        source = ["--autotiles", "sheet.png", "--ground", self.write("map.csv", "0,1"), "--overlay", "map.csv"]
        self.assertIn("--cell-pixels 16", self.quadrel("export", *source, "-o", "a.tmx").stderr)
        for option in ("--cell-pixels", "--tile-size"):
            self.quadrel("export", *source, option, 16, "-o", "a.tmx")
            self.assertIn(b'tilewidth="16"', self.read("a.tmx"))

    def test_slips_are_refused(self) -> None:
        self.write("mine/terrain.json", "{}")
        for arguments, words in (
            (["--format", "terrain", "-o", "a.png"], "name a directory"),
            (["--format", "terrain", "--preset", "planet", "--size", 8, "-o", "out"], "export it as .glb"),
            (["--format", "terrain", "--terrain-size", "1.5", "-o", "out"], "--terrain-size"),
            (["--terrain-size", 513, "-o", "a.glb"], "only to --format terrain"),
            (["--texel-density", 8, "-o", "a.png"], "only to .glb"),
            (["mine", "-o", "a.png"], "width must be a number"),
        ):
            self.assertIn(words, self.quadrel("export", *arguments, status=2).stderr)


if __name__ == "__main__":
    unittest.main()
