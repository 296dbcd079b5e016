"""Files as other tools write them."""

import json
import math
import random
import shutil
import struct
import unittest
import zlib
from collections import Counter
from xml.etree import ElementTree

from image_files import exr, jpeg, png, png_of, tiff
from program import ProgramTest


def land(width: int, height: int) -> list[list[float]]:
    """Hills from about 0.05 to 0.95."""
    return [[0.5 + 0.3 * math.sin(x / 7) * math.cos(y / 9) + 0.15 * math.sin((x + y) / 13) for x in range(width)]
            for y in range(height)]


def mapped(rows: list[list[float]], pixel_of) -> list[list]:
    return [[pixel_of(value) for value in row] for row in rows]


def speckled(colour: tuple[int, ...], side: int = 16, seed: int = 1) -> list[list[list[int]]]:
    noise = random.Random(seed)
    return [[[value + noise.randrange(-9, 10) for value in colour] for _ in range(side)] for _ in range(side)]


class Heights(ProgramTest):
    def extent(self, name: str, *options: object) -> tuple[float, float, float, float]:
        """The mesh's width, depth, lowest height and highest, in metres."""
        self.quadrel("export", "--height", name, *options, "--cell-pixels", 1, "--no-vegetation", "-o", "land.glb")
        glb = self.read("land.glb")
        scene = json.loads(glb[20:20 + struct.unpack_from("<I", glb, 12)[0]])
        boxes = [scene["accessors"][part["attributes"]["POSITION"]]
                 for mesh in scene["meshes"] for part in mesh["primitives"]]
        low, high = ([pick(box[key][axis] for box in boxes) for axis in range(3)]
                     for pick, key in ((min, "min"), (max, "max")))
        return high[0] - low[0], high[2] - low[2], low[1], high[1]

    def assert_near(self, found: tuple[float, ...], wanted: tuple[float, ...], delta: float) -> None:
        for a, b in zip(found, wanted, strict=True):
            self.assertAlmostEqual(a, b, delta=delta, msg=f"{found} is not {wanted}")

    def test_files_in_metres_keep_them(self) -> None:
        metres = mapped(land(40, 30), lambda value: round(900 * value - 100))
        low, high = min(map(min, metres)), max(map(max, metres))
        holed = [row.copy() for row in metres]
        holed[5][20:23] = [-9999] * 3
        text = "\r\n".join(" ".join(map(str, row)) for row in holed)
        placed = {33550: ("d", [30, 30, 0]), 42113: ("s", b"-9999\0")}
        files = {
            "mapbox.png": png(mapped(metres, lambda m: (10 * (m + 10000)).to_bytes(3, "big"))),
            "terrarium.png": png(mapped(metres, lambda m: (256 * (m + 32768)).to_bytes(3, "big"))),
            "y.exr": exr(mapped(metres, lambda m: [m]), "Y"),
            "red.exr": exr(mapped(metres, lambda m: [m, 0, 0]), "RGB"),
            "sized.tif": tiff(mapped(holed, lambda m: [m]), "h", placed),
            "sized.TIFF": tiff(mapped(holed, lambda m: [m]), "f", placed),
            "sized.asc": f"NCOLS 40\nnrows 30\nxllcorner 5e5\nyllcorner 0\ncellsize 30\nNODATA_value -9999\n{text}",
        }
        for name, contents in files.items():
            with self.subTest(name):
                extent = self.extent(self.write(name, contents))
                self.assert_near(extent[2:], (low, high), 0.01)
                if name.startswith("sized"):
                    self.assert_near(extent[:2], (1200, 900), 0.01)

    def test_a_geotiff_gives_its_units_scale_and_voids(self) -> None:
        def placed(keys: dict[int, int]) -> dict:
            entries = [number for key, value in keys.items() for number in (key, 0, 1, value)]
            return {33550: ("d", [30, 30, 0]), 34735: ("H", [1, 1, 1, len(keys), *entries])}

        values = mapped(land(40, 30), lambda value: round(900 * value + 100))
        low, high = min(map(min, values)), max(map(max, values))
        one, masked = mapped(values, lambda v: [v]), mapped(values, lambda v: [v, 255])
        masked[5][20] = [0, 0]
        scale = (b'<GDALMetadata><Item name="OFFSET" sample="0" role="offset">-5</Item>'
                 b'<Item name="SCALE" sample="0" role="scale">0.1</Item></GDALMetadata>\0')
        for name, contents, wanted in [
            ("feet", tiff(one, "f", placed({3072: 26918, 4096: 6360})), (1200, 900, 0.3048 * low, 0.3048 * high)),
            ("scaled", tiff(one, "H", placed({}) | {42112: ("s", scale)}), (1200, 900, low / 10 - 5, high / 10 - 5)),
            ("alpha", tiff(masked, "f", placed({3076: 9001}) | {338: ("H", [2])}), (1200, 900, low, high)),
            ("three", tiff(mapped(values, lambda v: [v] * 3), "f", placed({3076: 9002, 4099: 9001})),
             (365.76, 274.32, low, high)),
        ]:
            with self.subTest(name):
                self.assert_near(self.extent(self.write(f"{name}.tif", contents)), wanted, 0.01)
        feet = self.write("a.tif", tiff(one, "f", placed({3072: 2263})))
        self.assertIn("--cell-size 9.144", self.quadrel("check", "--height", feet).stderr)

    def test_a_prj_file_gives_the_units_of_a_grid(self) -> None:
        self.write("a.asc", "ncols 2\nnrows 2\nxllcorner 6\nyllcorner 0\ncellsize 0.05\n0 0\n0 100")
        degrees = 'GEOGCS["WGS 84",UNIT["Degree",0.01745]]'
        self.write("a.prj", degrees)
        self.assertIn("--cell-size 5560", self.quadrel("check", "--height", "a.asc").stderr)
        self.write("a.asc", "ncols 2\nnrows 2\ncellsize 30\n0 0\n0 100")
        self.write("a.prj", f'PROJCS["a",{degrees},UNIT["Foot",0.3048]],VERTCS["b",UNIT["Foot", 0.3048]]')
        self.assertIn("30.5 m; using --cell-size 9.144", self.quadrel("check", "--height", "a.asc").stderr)

    def test_signed_32_bit_heights_cross_zero(self) -> None:
        metres = [round(900 * value - 400) for row in land(40, 40) for value in row]
        for name, order in (("a.r32", "<"), ("b.r32", ">"), ("c.raw", "<")):
            self.write(name, struct.pack(f"{order}1600i", *metres))
            self.assert_near(self.extent(name)[2:], (min(metres), max(metres)), 0.01)

    def test_heights_in_red_alone_are_read_as_grey(self) -> None:
        for bits in (8, 16):
            levels = mapped(land(20, 20), lambda value: round(value * 2 ** bits))
            self.assertEqual(self.extent(self.write("red.png", png(mapped(levels, lambda v: [v, 0, 0]), bits))),
                             self.extent(self.write("grey.png", png(mapped(levels, lambda v: [v]), bits))))

    def test_samples_in_degrees_keep_the_shape_of_the_land(self) -> None:
        metres = mapped(land(61, 61), lambda value: round(2000 * value))
        metres[30][30] = -32768
        self.write("n59e010.HGT", b"".join(struct.pack(">61h", *row) for row in metres))
        degrees = {33550: ("d", [1 / 60, 1 / 60, 0]), 33922: ("d", [0, 0, 0, 10, 60, 0]),
                   34735: ("H", [1, 1, 0, 1, 1024, 0, 1, 2])}
        self.write("degrees.tif", tiff(mapped(metres, lambda m: [m]), "h", degrees))
        for name in ("n59e010.HGT", "degrees.tif"):
            width, depth, low, _ = self.extent(name)
            self.assertAlmostEqual(depth / 111195, 61 / 60, delta=0.001)
            self.assertAlmostEqual(width / depth, math.cos(math.radians(59.5)), delta=0.01)
            self.assertGreater(low, 50)

    def test_raw_files_of_any_depth_and_order_give_the_same_land(self) -> None:
        values = [value for row in land(64, 64) for value in row]
        wanted = (128, 128, 100 * min(values), 100 * max(values))
        for name, order, code, white in [
            ("a.r16", "<", "H", 65535), ("b.r16", ">", "H", 65535), ("c.raw", ">", "H", 65535),
            ("d.raw", "<", "B", 255), ("e.r32", "<", "f", 0), ("f.raw", ">", "f", 0), ("g.r32", "<", "I", 2 ** 32 - 1),
        ]:
            with self.subTest(name):
                samples = [round(white * value) if white else value for value in values]
                self.write(name, struct.pack(f"{order}{len(values)}{code}", *samples))
                self.assert_near(self.extent(name, "--height-scale", 100, "--cell-size", 2), wanted, 0.4)

    def test_an_oblong_raw_file_is_not_taken_for_a_square(self) -> None:
        for width in (64, 128):
            self.write("a.raw", b"".join(struct.pack("<H", round(65535 * v)) for row in land(width, 32) for v in row))
            self.assertIn("--raw-size", self.quadrel("check", "--height", "a.raw", status=2).stderr)
            self.quadrel("check", "--height", "a.raw", "--raw-size", f"{width}x32")

    def test_other_colour_pictures_and_cut_files_are_refused(self) -> None:
        floats = mapped(land(20, 20), lambda value: [value])
        for name, contents, cause in [
            ("dirt.png", png(speckled((128, 100, 60))), "colour picture"),
            ("green.png", png([[(100, 160, 60)] * 4] * 4), "colour picture"),
            ("short.tif", tiff(floats, "f", {273: ("I", [1000])}), "TIFF"),
            ("cut.exr", exr(floats, "R")[:-300], "EXR"),
            ("cut.tif", tiff(floats, "f")[:900], "TIFF"),
            ("cut.asc", "ncols 2\nnrows 2\n1 2\n3", "ends"),
            ("word.asc", "ncols 2\nnrows 2\n1 2\n3 x", "line 4"),
            ("void.hgt", b"\x80\0" * 4, "void"),
        ]:
            message = self.quadrel("check", "--height", self.write(name, contents), status=2).stderr
            self.assertIn(cause, message)
            self.assertNotIn("()", message)

    def test_a_jpeg_is_turned_as_its_exif_says(self) -> None:
        upright = self.cells("--ground", self.write("up.jpg", jpeg([[1, 2], [3, 4], [5, 6]], 1)))
        stored = {2: [[2, 1], [4, 3], [6, 5]], 3: [[6, 5], [4, 3], [2, 1]], 4: [[5, 6], [3, 4], [1, 2]],
                  5: [[1, 3, 5], [2, 4, 6]], 6: [[2, 4, 6], [1, 3, 5]], 7: [[6, 4, 2], [5, 3, 1]],
                  8: [[5, 3, 1], [6, 4, 2]]}
        for orientation, blocks in stored.items():
            self.assertEqual(self.cells("--ground", self.write("turned.jpg", jpeg(blocks, orientation))), upright)


class Maps(ProgramTest):
    def test_splat_maps_give_the_strongest_material(self) -> None:
        def weights(x: int, first: int) -> list[int]:
            return [200 if i == x // 3 else 55 if i == (x // 3 + 1) % 6 else 0 for i in range(first, first + 4)]

        for index in (0, 1):
            self.write(f"w{index}.png", png([[weights(x, 4 * index) for x in range(18)]] * 4))
        plain = self.write("plain.csv", "# no header\n" + (",".join(str(x // 3) for x in range(18)) + "\n") * 4)
        self.assertEqual(self.cells("--ground", "w0.png", "--ground", "w1.png"), self.cells("--ground", plain))
        self.assertIn("each splat map", self.quadrel("check", "--ground", "w0.png", status=2).stderr)
        self.write("control.png", png([[(255, 0, 0), (100, 155, 0), (0, 55, 200)]]))
        self.assertEqual(self.cells("--ground", "control.png"), self.cells("--ground", self.write("a.csv", "0,1,2")))

    def test_colour_maps_and_splat_maps_are_told_apart(self) -> None:
        fade = [(255 - 5 * x, 5 * x, 0) for x in range(52)]
        for name, row, status, said in [
            ("olive.png", [(0, 255, 0), (0, 0, 255), (128, 128, 0)], 0, "#808000 is material"),
            ("resized.png", [(255, 0, 0)] * 100 + fade + [(0, 255, 0)] * 100, 0, "colours are nearest"),
            ("controlled.png", [(60, 140, 40, 255), (255, 255, 255, 0)], 0, "#3c8c28 is material"),
            ("fade.png", fade, 0, "a splat map"),
            ("splat_black.png", [(255, 0, 0), (0, 0, 0)], 2, "weight is missing"),
            ("splat_layers.png", [(255, 0, 0), (255, 255, 0)], 0, "far more than one"),
        ]:
            with self.subTest(name):
                self.write(name, png([row]))
                self.assertIn(said, self.quadrel("check", "--ground", name, status=status).stderr)

    def test_a_name_does_not_turn_colours_into_weights(self) -> None:
        primaries, pale = [(255, 0, 0), (0, 255, 0), (0, 0, 255)], [(230, 210, 150), (240, 240, 250)]
        for name, row in [("control-room.png", primaries), ("splatter.png", primaries), ("WeightRoom.png", primaries),
                          ("control.png", pale), ("splat.png", pale)]:
            with self.subTest(name):
                self.assertEqual(self.cells("--ground", self.write(name, png([row]))),
                                 self.cells("--ground", self.write("room.png", png([row]))))
        for name in ("SplatAlpha 0.png", "splatmap.png", "hill_ControlMap2.png", "WEIGHTS.png"):
            self.assertIn("a splat map", self.quadrel("check", "--ground", self.write(name, png([primaries]))).stderr)

    def test_class_rasters_of_any_sample_type_hold_indices(self) -> None:
        wanted = self.cells("--ground", self.write("a.csv", "5,0,1\n2,4,3"))
        for code in "BbHhIif":
            self.write("classes.tif", tiff(mapped([[5, 0, 1], [2, 4, 3]], lambda value: [value]), code))
            self.assertEqual(self.cells("--ground", "classes.tif"), wanted, code)
        self.write("high.tif", tiff([[[1], [300]]], "h"))
        self.assertIn("value 300", self.quadrel("check", "--ground", "high.tif", status=2).stderr)

    def test_spreadsheet_errors_are_not_comments(self) -> None:
        for error in ("#DIV/0!", "#NAME?", "#NUM!", "#NV", "#BRAK", "#¡VALOR!", "#Н/Д", "#ЗНАЧ!", "####"):
            for text, place in ((f"1,1\n{error},1", "line 2, column 1"), (f"1;{error}", "line 1, column 2")):
                self.assertIn(place, self.quadrel("check", "--ground", self.write("a.csv", text), status=2).stderr)
        self.assertEqual(self.cells("--ground", self.write("a.csv", "#TODO\n#X,Y\n####\n#2,2\n1,1 #ROW 1\n")),
                         self.cells("--ground", self.write("b.csv", "1,1")))

    def test_a_real_splat_map(self) -> None:
        rows = [row.split(",") for row in self.cells("--ground", self.real("cases/splat/splat.png"))[1:]]
        shares = Counter(row[4] for row in rows if row[3] == "0")
        self.assertEqual(set(shares), {"0", "1", "2"})
        self.assertGreater(min(shares.values()), 0.1 * 128 * 128)

    def layer(self, *source: object) -> list[str]:
        self.quadrel("export", *source, "-o", "map.tmx")
        return ElementTree.parse(self.folder / "map.tmx").findall("layer/data")[-1].text.split()

    def test_tiled_csv_has_tiles_from_zero_and_minus_one_for_nothing(self) -> None:
        wanted = self.layer("--overlay", self.write("a.csv", "0,1,1\n2,2,0\n"))
        self.assertEqual(self.layer("--overlay", self.write("b.csv", "-1,0,0\n1,1,-1\n")), wanted)
        painted = "\n".join(",".join(str(int(tile) - 1) for tile in row.strip(",").split(",")) for row in wanted)
        self.assertEqual(self.layer("--overlay", self.write("c.csv", painted)), wanted)
        report = json.loads(self.quadrel("check", "--json", "--ground", self.write("d.csv", "6,-1\n6,6\n")).stdout)
        self.assertEqual((report["empty_cells"], report["cells_by_layers"]), (1, [3, 0, 0]))

    def test_repair_is_reported_by_every_command(self) -> None:
        cross = [["9" if x in (y, 15 - y) else "6" for x in range(16)] for y in range(16)]
        self.write("cross.csv", "\n".join(map(",".join, cross)))
        for command in (["check"], ["export", "-o", "a.csv"], ["render", "--resolution", "8x8", "-o", "a.png"]):
            self.assertIn("repair changed 28 of 289 corners", self.quadrel(*command, "--ground", "cross.csv").stderr)

    def test_a_picture_past_the_limit_is_refused_from_its_header(self) -> None:
        self.write("huge.png", png_of(16385, 16385, 8, 1, zlib.compress(b"")))
        for option in ("--ground", "--overlay"):
            self.assertIn("limit is 16384", self.quadrel("check", option, "huge.png", status=2).stderr)

    def test_a_sheet_is_described(self) -> None:
        self.write("Outside_A1_2.png", png([[(40, 90, 160)] * 256] * 192))
        said = self.quadrel("export", "--autotiles", "Outside_A1_2.png", "-o", "a.tsx").stderr
        self.assertIn("layout a1, with 16-pixel tiles and 16 kinds", said)


class Banks(ProgramTest):
    def world(self, bank: object) -> bytes:
        self.quadrel("export", "--bank", bank, "--ground", self.write("one.csv", "0"), "-o", "world.quadrel")
        return self.read("world.quadrel")

    def count(self, bank: object) -> int:
        message = self.quadrel("check", "--bank", bank, "--ground", self.write("high.csv", "99"), status=2).stderr
        return int(message.split()[-1]) + 1

    def test_one_set_under_any_names_and_formats_is_one_material(self) -> None:
        colour, height, normal = speckled((60, 130, 40)), speckled((90,), seed=2), speckled((128, 128, 245), seed=3)
        packed = png([[a + b for a, b in zip(*rows)] for rows in zip(colour, height)])
        floats = mapped(normal, lambda pixel: [value / 255 for value in pixel])
        sets = [
            {"grass_color.png": png(colour), "grass_height.png": png(height), "grass_normal.png": png(normal)},
            {"grass_alb_ht.png": packed, "grass_nrm_rgh.png": png(mapped(normal, lambda pixel: pixel + [7]))},
            {"grass_albedo_bump.png": packed, "grass_normal_roughness.png": png(normal)},
            {"grass.png": png(colour), "grass_depth.png": png(height), "grass_n.png": png(normal)},
            {"grass.png": png(colour), "grass_height.png": png(height), "grass_nm.png": png(normal)},
            {"grass_COL_VAR1_2K.png": png(colour), "grass_DISP16_2K.png": png(height), "grass_NRM_2K.png": png(normal),
             "grass_REFL_2K.png": png(height), "grass_GLOSS_2K.png": png(height)},
            {"grass_D.png": png(colour), "grass_H.png": png(height), "grass_N.png": png(normal),
             "grass_R.png": png(height)},
            {"grass_diff_1k.png": png(colour), "grass_disp_1k.png": png(height), "grass_nor_gl_1k.png": png(normal),
             "grass_mask_1k.png": png(height), "grass_metal_1k.png": png(height)},
            {"grass_Base_Color.png": png(colour), "grass_Height.png": png(height), "grass_Normal.png": png(normal),
             "grass_Mixed_AO.png": png(height), "grass_Emissive.png": png(height)},
            {"grassColor.png": png(colour), "grassHeight.png": png(height), "grassNormal.png": png(normal)},
            {"grass_diff.tif": tiff(colour, "B"), "grass_disp.tiff": tiff(height, "B"),
             "grass_nor_gl.exr": exr(floats, "RGB")},
            {"grass.png": png(colour), "grass.tif": tiff(colour, "B"), "grass_height.png": png(height),
             "grass_normal.png": png(normal)},
        ]
        # What the sets at these indices hold besides, under the plainest name.
        surface_maps = {
            1: {"grass_roughness.png": png(mapped(height, lambda pixel: [7]))},
            5: {"grass_roughness.png": png(mapped(height, lambda pixel: [255 - pixel[0]]))},
            6: {"grass_roughness.png": png(height)},
            8: {"grass_ao.png": png(height)},
        }
        for index, files in enumerate(sets):
            for directory, images in (index, files), (f"expected{index}", sets[0] | surface_maps.get(index, {})):
                for name, contents in images.items():
                    self.write(f"{directory}/{name}", contents)
            with self.subTest(list(files)):
                self.assertEqual(self.world(index), self.world(f"expected{index}"))
        self.assertIn("normal map", self.quadrel("check", "--bank", "3/grass_n.png", status=2).stderr)

    def test_an_exr_with_lossy_compression_is_named_and_costs_only_itself(self) -> None:
        plain = b"compression\0\x01\0\0\0\0"
        dwaa = exr([[[0.5, 0.5, 1]]], "RGB").replace(plain, plain[:-1] + b"\x08")
        self.write("bank/grass_diff.png", png(speckled((60, 130, 40))))
        normal = self.write("bank/grass_nor_gl.exr", dwaa)
        self.assertIn("ZIP", self.quadrel("check", "--bank", "bank", "--size", 4).stderr)
        self.assertIn("ZIP", self.quadrel("check", "--height", normal, status=2).stderr)

    def test_two_pictures_of_one_name_are_both_kept(self) -> None:
        self.write("bank/grass.png", png(speckled((60, 130, 40))))
        self.write("bank/grass.jpg", jpeg([[200]], 1))
        self.assertEqual(self.count("bank"), 2)
        self.write("named/grass.png", png(speckled((60, 130, 40))))
        self.write("named/grass_color.png", png(speckled((160, 130, 40))))
        self.assertEqual(self.count("named"), 2)

    def test_materials_that_resemble_maps_are_kept(self) -> None:
        for name in ("0-grass", "ocean_depth", "rusty", "rusty_metal", "road_d", "road_h", "road_n", "water_norm"):
            self.write(f"bank/{name}.png", png(speckled((60, 130, 40))))
        for name in ("1-water", "lake_color", "sea/water_color"):
            self.write(f"bank/{name}.png", png([[(115, 135, 230)] * 16] * 16))
        self.assertEqual(self.count("bank"), 11)

    def test_a_real_packed_set_is_one_material(self) -> None:
        self.assertEqual(self.count(self.real("cases/packed")), 1)

    def test_settings_are_found_in_any_letter_case(self) -> None:
        for bank, name, folder in (("a", "bank.toml", "art/Rock"), ("b", "Bank.TOML", "ART\\rock")):
            self.write(f"{bank}/art/Rock/tile.png", png(speckled((90, 90, 90))))
            self.write(f"{bank}/{name}", f"[[material]]\nfolder = '{folder}'\nname = 'Cliff'\n")
        self.assertEqual(self.world("b"), self.world("a"))

    def test_exports_in_a_bank_are_not_materials(self) -> None:
        self.write("bank/grass.png", png(speckled((60, 130, 40))))
        self.write("bank/out/cells.csv", "")
        before = self.world("bank")
        for name in ("a.png", "a.png", "a.tmx", "a.tmx", "out/b.png"):
            self.quadrel("export", "--bank", "bank", "--ground", "one.csv", "-o", f"bank/{name}")
        self.assertEqual(self.world("bank"), before)

    def test_a_small_bank_with_seasonal_images(self) -> None:
        shutil.copytree(self.real("snowballs"), self.folder / "land", copy_function=shutil.copyfile)
        self.quadrel("export", "land", "-o", "plain.quadrel")
        for path in list((self.folder / "land").rglob("*")):
            path.parent.chmod(0o755)
            if path.suffix == ".bank":
                path.rename(path.with_name("land_wi.smallbank"))
            elif path.suffix.lower() == ".dds":
                path.with_stem(path.stem + "_su").write_bytes(b"another season")
                path.rename(path.with_stem(path.stem + "_wi"))
        self.quadrel("export", "land", "-o", "seasonal.quadrel")
        self.assertEqual(self.read("seasonal.quadrel"), self.read("plain.quadrel"))


if __name__ == "__main__":
    unittest.main()
