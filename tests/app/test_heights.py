"""Height maps with georeferencing. GDAL's programs write the inputs and give the expected values."""

import array
import json
import math
import os
import shutil
import struct
import subprocess
import unittest
import zlib
from dataclasses import dataclass

from image_files import exr, png, tiff, tiff_directory
from program import PROGRAM, ProgramTest

WIDTH, HEIGHT = 40, 30
FOOT = 0.3048
UTM = ("-a_srs", "EPSG:32632")


def compute_elevation(x: int, y: int) -> int:
    """Returns hills from about 100 to 250, with no symmetry."""
    return round(150 + 40 * math.sin(x / 7) * math.cos(y / 9) + x + y / 2)


ELEVATIONS = [[compute_elevation(x, y) for x in range(WIDTH)] for y in range(HEIGHT)]


def format_ascii_grid(rows: list[list[float]], x: float = 500000, y: float = 5000000, step: float = 10) -> str:
    return (f"ncols {len(rows[0])}\nnrows {len(rows)}\nxllcorner {x}\nyllcorner {y}\ncellsize {step}\n"
            + "\n".join(" ".join(map(str, row)) for row in rows))


def make_bounds(west: float, north: float, step_x: float, step_y: float | None = None) -> tuple[object, ...]:
    """Returns the arguments of gdal_translate that position the grid."""
    return "-a_ullr", west, north, west + WIDTH * step_x, north - HEIGHT * (step_y or step_x)


def scale_rows(rows: list[list[float]], factor: float) -> list[list[float]]:
    return [[value * factor for value in row] for row in rows]


@dataclass
class Terrain:
    cell_size: float
    rows: list[list[float]]
    warnings: str


class HeightTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("bank/grass.png", png([[(60, 130, 40)] * 16] * 16))
        self.write("land.asc", format_ascii_grid(ELEVATIONS))

    def import_terrain(self, name: object, *options: object) -> Terrain:
        """Leaves the exported terrain in the directory `terrain`."""
        shutil.rmtree(self.folder / "terrain", ignore_errors=True)
        warnings = self.quadrel("export", "--height", name, *options, "--bank", "bank", "--tile-size", 16,
                                "--format", "terrain", "-o", "terrain").stderr
        manifest = json.loads(self.read("terrain/terrain.json"))
        low, high, width = manifest["min_height"], manifest["max_height"], manifest["width"]
        heights = [low + (high - low) * level / 65535 for level in array.array("H", self.read("terrain/height.r16"))]
        rows = [heights[start:start + width] for start in range(0, len(heights), width)]
        return Terrain(manifest["cell_size"], rows, warnings)

    def assert_heights(self, terrain: Terrain, expected: list[list[float]], delta: float = 0.01) -> None:
        self.assertIn(len(terrain.rows) - len(expected), (0, 1))
        self.assertIn(len(terrain.rows[0]) - len(expected[0]), (0, 1))
        error = max(abs(a - b) for rows in zip(terrain.rows, expected) for a, b in zip(*rows))
        self.assertLess(error, delta)

    def assert_range(self, terrain: Terrain, low: float, high: float, delta: float = 0.06) -> None:
        self.assertAlmostEqual(min(map(min, terrain.rows)), low, delta=delta)
        self.assertAlmostEqual(max(map(max, terrain.rows)), high, delta=delta)

    def assert_refused(self, message: str, name: object, *options: object) -> None:
        self.assertIn(message, self.quadrel("check", "--height", name, *options, status=2).stderr)


@unittest.skipUnless(shutil.which("gdal_translate"), "GDAL's programs are not installed")
class GdalOracle(HeightTest):
    def run_gdal(self, *command: object, text: str = "") -> str:
        return subprocess.run(list(map(str, command)), cwd=self.folder, input=text, capture_output=True,
                              encoding="utf-8", check=True, env=self.env | {"PROJ_NETWORK": "OFF"}).stdout

    def translate(self, name: str, *options: object, source: str = "land.asc") -> str:
        self.run_gdal("gdal_translate", "-q", *options, source, name)
        return name

    def read_with_gdal(self, name: str) -> list[list[float]]:
        self.translate("oracle.asc", "-unscale", "-ot", "Float32", "-b", 1, source=name)
        return [list(map(float, line.split())) for line in self.read("oracle.asc").decode().splitlines()
                if not line[0].isalpha()]

    def measure_with_gdal(self, name: object, size: tuple[int, int] = (WIDTH, HEIGHT)) -> tuple[float, float]:
        """Returns the metres between columns and between rows, at the centre of the grid."""
        x, y = size[0] / 2, size[1] / 2
        output = self.run_gdal("gdaltransform", "-t_srs", "EPSG:4978", name, text=f"{x} {y}\n{x + 1} {y}\n{x} {y + 1}")
        centre, east, south = (list(map(float, line.split())) for line in output.splitlines())
        return math.dist(centre, east), math.dist(centre, south)

    def assert_spacing(self, terrain: Terrain, name: str) -> None:
        column_spacing, row_spacing = self.measure_with_gdal(name)
        self.assertAlmostEqual(terrain.cell_size / row_spacing, 1, delta=0.007)
        self.assertAlmostEqual(len(terrain.rows[0]) - 0.5, WIDTH * column_spacing / row_spacing, delta=1.5)

    def test_sample_spacing_in_each_coordinate_system(self) -> None:
        for crs, bounds in [
            ("EPSG:3395", make_bounds(1e6, 8.4e6, 10)),
            ("EPSG:3857", make_bounds(1e6, -6e6, 10)),
            ("ESRI:102100", make_bounds(1e6, 8.4e6, 10)),
            ("EPSG:3994", make_bounds(6e6, -6e6, 10)),
            ("EPSG:5641", make_bounds(5e6, 6.5e6, 10)),
            ("+proj=merc +lat_ts=50 +y_0=100000 +datum=WGS84 +units=ft", make_bounds(0, 2e7, 10)),
            ("+proj=merc +k=0.8 +datum=WGS84", make_bounds(0, 5e6, 10)),
            ("EPSG:4087", make_bounds(1e6, 6.6e6, 10)),
            ("+proj=eqc +lat_ts=30 +datum=WGS84", make_bounds(1e6, 6.6e6, 10)),
            ("+proj=utm +zone=32 +datum=WGS84 +units=km", make_bounds(500, 5000, 0.01)),
            ("+proj=utm +zone=32 +datum=WGS84 +to_meter=2.5", make_bounds(2e5, 2e6, 10)),
            ("EPSG:2263", make_bounds(1e6, 2e5, 10)),
            ("EPSG:27291", make_bounds(3e5, 4e5, 10)),
            ("EPSG:6420+6360", make_bounds(6e6, 2e6, 10)),
            ("EPSG:4326", make_bounds(10, 60, 1 / 3600)),
            ("EPSG:4807", make_bounds(1, 52, 0.001)),
        ]:
            for name in ("grid.tif", "grid.asc"):
                with self.subTest(crs=crs, name=name):
                    self.translate(name, "-a_srs", crs, *bounds)
                    (self.folder / f"{name}.aux.xml").unlink(missing_ok=True)
                    self.assert_spacing(self.import_terrain(name), "grid.tif")

    def test_each_dialect_of_a_coordinate_system(self) -> None:
        self.translate("plain.tif", "-a_srs", "EPSG:3857", *make_bounds(1e6, 8.4e6, 10))
        self.translate("esri.tif", "-co", "GEOTIFF_KEYS_FLAVOR=ESRI_PE", source="plain.tif")
        self.translate("baseline.tif", "-co", "PROFILE=BASELINE", source="plain.tif")
        for name in ("esri.tif", "baseline.tif"):
            self.assert_spacing(self.import_terrain(name), name)
        for dialect in ("wkt1", "wkt_esri", "wkt2_2015", "wkt2_2019"):
            with self.subTest(dialect):
                self.write("a.asc", format_ascii_grid(ELEVATIONS, 1e6, 8.4e6 - 300))
                self.write("a.prj", self.run_gdal("gdalsrsinfo", "-o", dialect, "EPSG:3857"))
                self.assert_spacing(self.import_terrain("a.asc"), "plain.tif")
                self.write("a.prj", self.run_gdal("gdalsrsinfo", "-o", dialect, "EPSG:2263+6357"))
                terrain = self.import_terrain("a.asc")
                self.assertAlmostEqual(terrain.cell_size, 10 * FOOT, delta=1e-4)
                self.assert_heights(terrain, scale_rows(ELEVATIONS, -1))

    def test_vertical_units(self) -> None:
        for crs, factor in [("EPSG:6420+6360", FOOT), ("EPSG:6420+5703", 1), ("EPSG:26918+8228", FOOT),
                            ("EPSG:32632+5715", -1), ("EPSG:2263", FOOT)]:
            with self.subTest(crs):
                terrain = self.import_terrain(self.translate("a.tif", "-a_srs", crs))
                self.assert_heights(terrain, scale_rows(ELEVATIONS, factor))
                self.assertEqual("read as feet too" in terrain.warnings, "+" not in crs)
        self.assert_heights(self.import_terrain("a.tif", "--height-unit", "metres"), ELEVATIONS)

    def test_the_unit_of_a_band(self) -> None:
        self.translate("plain.tif", *UTM)
        self.translate("plain.vrt", "-of", "VRT", source="plain.tif")
        for unit, factor in [("ft", FOOT), ("US survey foot", FOOT), ("cm", 0.01), ("Meters", 1), ("hPa", None)]:
            self.write("unit.vrt", self.read("plain.vrt").decode().replace(
                "</VRTRasterBand>", f"<UnitType>{unit}</UnitType></VRTRasterBand>"))
            for name, options in (("tag.tif", ()), ("auxiliary.tif", ("-co", "PROFILE=GeoTIFF"))):
                with self.subTest(unit=unit, name=name):
                    self.translate(name, *options, source="unit.vrt")
                    if factor is None:
                        self.assert_refused("--height-unit", name)
                    else:
                        self.assert_heights(self.import_terrain(name), scale_rows(ELEVATIONS, factor))

    def test_scale_and_offset(self) -> None:
        for name, options in [("tag.tif", UTM), ("compound.tif", ("-a_srs", "EPSG:32632+5773")),
                              ("auxiliary.tif", (*UTM, "-co", "PROFILE=BASELINE")), ("grid.asc", UTM),
                              ("image.png", UTM)]:
            with self.subTest(name):
                self.translate(name, "-ot", "UInt16", "-a_scale", 0.25, "-a_offset", -20, *options)
                self.assert_heights(self.import_terrain(name), self.read_with_gdal(name))
                self.assertEqual(self.read_with_gdal(name)[0][0], ELEVATIONS[0][0] / 4 - 20)

    def test_each_encoding_gives_the_same_heights(self) -> None:
        for sample_type, creation_options in [
            ("Byte", ""), ("UInt16", "NBITS=12"), ("UInt16", "NBITS=9 TILED=YES BLOCKXSIZE=16 BLOCKYSIZE=16"),
            ("UInt16", "NBITS=12 ENDIANNESS=BIG"), ("UInt32", "NBITS=19"),
            ("UInt16", "PHOTOMETRIC=MINISWHITE"), ("Float32", "NBITS=16"), ("Int64", ""), ("UInt64", ""),
            ("Int16", "COMPRESS=LZW PREDICTOR=2 ENDIANNESS=BIG"), ("Float32", "COMPRESS=DEFLATE PREDICTOR=3"),
            ("Float64", "COMPRESS=ZSTD BIGTIFF=YES TILED=YES"), ("Int32", "COMPRESS=PACKBITS BLOCKYSIZE=7"),
        ]:
            with self.subTest(sample_type=sample_type, options=creation_options):
                options = [argument for option in creation_options.split() for argument in ("-co", option)]
                terrain = self.import_terrain(self.translate("a.tif", *UTM, "-ot", sample_type, *options))
                self.assert_heights(terrain, ELEVATIONS)
                self.assertEqual(terrain.cell_size, 10)
        self.assert_refused("24-bit", self.translate("a.tif", *UTM, "-ot", "UInt32", "-co", "NBITS=24"))

    def test_a_single_strip_of_over_16_megabytes_is_read_whole(self) -> None:
        self.translate("a.tif", *UTM, "-ot", "Float64", "-outsize", 1600, 1500, "-co", "BLOCKYSIZE=1500",
                       "-co", "COMPRESS=DEFLATE", "-co", "PREDICTOR=3")
        warnings = self.quadrel("check", "--height", "a.tif", "--ground", self.write("a.csv", "0")).stderr
        self.assertIn(f"from {min(map(min, ELEVATIONS))}.0 to {max(map(max, ELEVATIONS))}.0 m", warnings)

    def test_formats_are_recognised_by_content(self) -> None:
        for name, options in [
            ("a.cog", ("-of", "COG", "-co", "BLOCKSIZE=128")), ("a.xyz", ("-of", "XYZ")), ("tiff", ("-of", "GTiff")),
            ("tiff.raw", ("-of", "GTiff")), ("tiff.asc", ("-of", "GTiff")), ("ascii.txt", ("-of", "AAIGrid")),
            ("xyz.asc", ("-of", "XYZ")), ("png.dat", ("-of", "PNG", "-ot", "UInt16")),
            ("xyz.csv", ("-of", "XYZ", "-co", "COLUMN_SEPARATOR=,", "-co", "ADD_HEADER_LINE=YES")),
        ]:
            with self.subTest(name):
                terrain = self.import_terrain(self.translate(name, *options))
                self.assert_heights(terrain, ELEVATIONS)
                self.assertEqual(terrain.cell_size, 10)
        self.assert_refused("gdal_translate", self.translate("a.img", "-of", "HFA"))

    def test_world_files(self) -> None:
        for name, options in [("a.tif", ("-co", "PROFILE=BASELINE", "-co", "TFW=YES")),
                              ("b.png", ("-co", "WORLDFILE=YES"))]:
            with self.subTest(name):
                self.translate(name, "-ot", "UInt16", *options, "--config", "GDAL_PAM_ENABLED", "NO")
                terrain = self.import_terrain(name)
                self.assert_heights(terrain, ELEVATIONS)
                self.assertEqual(terrain.cell_size, 10)
                self.assert_heights(self.import_terrain(name, "--height-scale", 65535 * 2), scale_rows(ELEVATIONS, 2))
        self.write("a.prj", self.run_gdal("gdalsrsinfo", "-o", "wkt_esri", "EPSG:2263"))
        self.assertAlmostEqual(self.import_terrain("a.tif").cell_size, 10 * FOOT, delta=1e-4)
        stretched = self.import_terrain(self.translate("c.png", "-ot", "UInt16", "-scale", 0, 256, 0, 65535))
        self.assertIn("using --height-scale", stretched.warnings)
        self.assertEqual(stretched.cell_size, 10)

    def test_masks_and_no_data_are_voids(self) -> None:
        self.write("holed.asc", format_ascii_grid([[0 if 10 <= x < 15 and 10 <= y < 14 else value
                                                    for x, value in enumerate(row)]
                                                   for y, row in enumerate(ELEVATIONS)]))
        self.translate("nodata.tif", *UTM, "-ot", "UInt16", "-a_nodata", 0, source="holed.asc")
        mask = ("-mask", "mask,1", "-a_nodata", "none")
        for name, options in [
            ("internal.tif", (*mask, "--config", "GDAL_TIFF_INTERNAL_MASK", "YES")),
            ("external.tif", (*mask, "--config", "GDAL_TIFF_INTERNAL_MASK", "NO")),
            ("cloud.tif", (*mask, "-of", "COG")), ("auxiliary.tif", ("-co", "PROFILE=BASELINE")), ("a.png", ()),
            ("alpha.tif", ("-b", 1, "-b", "mask", "-a_nodata", "none", "-co", "ALPHA=YES", "-co", "INTERLEAVE=BAND")),
        ]:
            with self.subTest(name):
                self.translate(name, *options, source="nodata.tif")
                if name == "internal.tif":
                    self.run_gdal("gdaladdo", "-q", name, 2, 4)
                terrain = self.import_terrain(name)
                self.assertIn("filled 20 voids", terrain.warnings)
                self.assert_heights(terrain, ELEVATIONS, delta=4)

    def test_omitted_tiles_of_a_sparse_file_are_voids(self) -> None:
        self.translate("a.tif", *UTM, "-srcwin", 0, 0, 80, 30, "-a_nodata", -1, "-co", "SPARSE_OK=YES",
                       "-co", "TILED=YES", "-co", "BLOCKXSIZE=16", "-co", "BLOCKYSIZE=16")
        self.assertIn("filled 1200 voids", self.import_terrain("a.tif").warnings)

    def write_transformed(self, transform: str) -> str:
        """Writes the grid with GDAL's six coefficients `transform`."""
        self.write("transformed.vrt", f"""<VRTDataset rasterXSize="{WIDTH}" rasterYSize="{HEIGHT}">
            <SRS>EPSG:32632</SRS><GeoTransform>{transform}</GeoTransform><VRTRasterBand dataType="Float32" band="1">
            <SimpleSource><SourceFilename>land.asc</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>""")
        return self.translate("transformed.tif", source="transformed.vrt")

    def test_mirrored_and_transposed_grids_are_oriented_north_up(self) -> None:
        for transform in ("5e5,10,0,5e6,0,10", "5e5,-10,0,5e6,0,-10", "5e5,-10,0,5e6,0,10", "5e5,0,10,5e6,10,0",
                          "5e5,0,-10,5e6,10,0"):
            with self.subTest(transform):
                name = self.write_transformed(transform)
                self.run_gdal("gdalwarp", "-q", "-overwrite", "-tr", 10, 10, name, "warped.tif")
                self.assert_heights(self.import_terrain(name), self.read_with_gdal("warped.tif"))

    def test_a_rotated_grid_keeps_its_spacing_and_a_sheared_one_is_refused(self) -> None:
        terrain = self.import_terrain(self.write_transformed("5e5,8,6,5e6,6,-8"))
        self.assert_spacing(terrain, "transformed.tif")
        self.assertIn("rotated 36.9 degrees", terrain.warnings)
        self.assert_refused("gdalwarp", self.write_transformed("5e5,10,6,5e6,0,-10"))
        points = [value for x, y in ((0, 0), (40, 0), (0, 30)) for value in ("-gcp", x, y, 10 * x, -10 * y)]
        self.assert_refused("control points", self.translate("points.tif", *UTM, *points))

    def test_degrees_with_no_coordinate_system(self) -> None:
        self.translate("stated.tif", "-a_srs", "EPSG:4326", *make_bounds(10, 60, 1 / 3600))
        for name in ("a.tif", "a.asc", "a.xyz"):
            with self.subTest(name):
                terrain = self.import_terrain(self.translate(name, *make_bounds(10, 60, 1 / 3600)))
                self.assert_spacing(terrain, "stated.tif")
                self.assertIn("--grid-unit", terrain.warnings)

    def test_georeferenced_tiles_are_joined(self) -> None:
        windows = {"d": (0, 0, 25, 10), "a": (24, 0, 16, 10), "c": (0, 10, 20, 20), "b": (20, 10, 20, 20)}
        for extension in ("tif", "asc"):
            (self.folder / extension).mkdir()
            for name, window in windows.items():
                self.translate(f"{extension}/{name}.{extension}", *UTM, "-srcwin", *window)
            self.write(f"{extension}/readme.txt", "Four tiles.")
            self.assert_heights(self.import_terrain(extension), ELEVATIONS)
        self.run_gdal("gdaladdo", "-q", "-ro", "tif/a.tif", 2)
        (self.folder / "tif/b.tif").unlink()
        self.assertIn("filled 400 voids", self.import_terrain("tif").warnings)
        for options, message in [(("-a_srs", "EPSG:32633"), "coordinate system"),
                                 ((*UTM, *make_bounds(500005, 5e6, 10)), "alignment"),
                                 ((*UTM, *make_bounds(5e5, 5e6, 20)), "spacing"),
                                 ((*UTM, *make_bounds(6e5, 5.1e6, 10)), "samples are stored"),
                                 ((*UTM, *make_bounds(8e5, 5e6, 10)), "limit is 16385")]:
            self.translate("tif/e.tif", *options)
            self.assert_refused(message, "tif")

    def test_real_files_agree_with_gdal(self) -> None:
        directory = self.real("cases/georeferencing")
        for name in ("control-merc3857.tif", "merc_esri.tif", "merc3395.tif", "merc3857.asc", "km.tif", "hill.cog"):
            with self.subTest(name):
                terrain = self.import_terrain(directory / name)
                expected = self.read_with_gdal(str(directory / name))
                self.assert_heights(terrain, expected)
                row_spacing = self.measure_with_gdal(directory / name, (len(expected[0]), len(expected)))[1]
                self.assertAlmostEqual(terrain.cell_size / row_spacing, 1, delta=0.007)


class Inference(HeightTest):
    def test_a_centimetre_grid_with_a_local_origin_is_in_metres(self) -> None:
        for rows, x, y in [(ELEVATIONS, 0, 0), (scale_rows(ELEVATIONS, 0.001), 12.5, 47)]:
            terrain = self.import_terrain(self.write("a.asc", format_ascii_grid(rows, x, y, 0.01)))
            self.assertAlmostEqual(terrain.cell_size, 0.01)

    def test_an_ambiguous_unit_is_refused_until_an_option_settles_it(self) -> None:
        self.write("a.asc", format_ascii_grid(ELEVATIONS, 12, 1, 0.1))
        self.write("b.asc", format_ascii_grid(ELEVATIONS, 12, 1, 0.1))
        self.write("b.prj", "an unknown system")
        for name in ("a.asc", "b.asc"):
            self.assert_refused("--grid-unit", name)
            self.assertAlmostEqual(self.import_terrain(name, "--grid-unit", "metres").cell_size, 0.1)
            self.assertAlmostEqual(self.import_terrain(name, "--grid-unit", "degrees").cell_size, 11119.5, delta=1)
            self.assertEqual(self.import_terrain(name, "--cell-size", 3).cell_size, 3)
        self.assert_refused("N45E006", self.write("renamed.hgt", struct.pack(">9h", *range(9))))

    def test_an_arcinfo_projection_file_gives_both_units(self) -> None:
        for z_units, factor in (("FEET", FOOT), ("METERS", 1), ("100", 0.01)):
            self.write("land.prj", f"Projection STATEPLANE\r\nZunits {z_units}\r\nUnits FEET\r\nParameters\r\n")
            terrain = self.import_terrain("land.asc")
            self.assertAlmostEqual(terrain.cell_size, 10 * FOOT)
            self.assert_heights(terrain, scale_rows(ELEVATIONS, factor))

    def test_xyz_points_in_any_order_and_notation(self) -> None:
        points = [(500000 + 2.5 * x, 5000000 - 2.5 * y, ELEVATIONS[y][x]) for x in range(WIDTH) for y in range(HEIGHT)]
        for text in ("\n".join(f"{x} {y} {z}" for x, y, z in reversed(points)),
                     "# A survey\r\n" + "\r\n".join(f"{x}, {y}, {z}" for x, y, z in points),
                     "x ,y ,z \n" + "\n".join(f"{x} ,{y} ,{z}" for x, y, z in points),
                     "\n".join(f"{x};{y};{z}".replace(".", ",") for x, y, z in points),
                     '"North","East","Height"\n' + "\n".join(f"{y},{x},{z}" for x, y, z in points) + "\n,,"):
            terrain = self.import_terrain(self.write("a.xyz", text))
            self.assert_heights(terrain, ELEVATIONS)
            self.assertEqual(terrain.cell_size, 2.5)
        for text, message in [("0 0 1\n1 0 1\n0 1 1\n1 1 x", "line 4"), ("0 0 1\n1 1 1\n0 0 2", "two heights"),
                              ("x y z\n0 0 N/A\n1 0 1\n0 1 1\n1 1 1", "line 2"),
                              ("0 0 1\n1 1 1\n16000 16000 1", "gdal_grid"), ("0 0 1\n1 1 1\n2.5 0 1", "gdal_grid")]:
            self.assert_refused(message, self.write("a.xyz", text))

    def test_tiles_with_indices_in_their_names(self) -> None:
        for overlap, row_names in ((0, "01"), (1, "01"), (0, "10"), (1, "10")):
            with self.subTest(overlap=overlap, row_names=row_names):
                for column, row in ((0, 0), (1, 0), (0, 1), (1, 1)):
                    self.write(f"tiles/land_x{column}_y{row_names[row]}.png",
                               png([[[compute_elevation(16 * column + x, 16 * row + y)] for x in range(16 + overlap)]
                                    for y in range(16 + overlap)], 16))
                expected = [[compute_elevation(x, y) for x in range(32 + overlap)] for y in range(32 + overlap)]
                self.assert_heights(self.import_terrain("tiles", "--height-scale", 65535), expected)
        self.write("tiles/preview.png", png([[[1]]]))
        self.assert_refused("preview.png", "tiles")

    def test_the_channel_of_a_layered_exr(self) -> None:
        def write_exr(channels: list[str], height_channels: list[str]) -> str:
            return self.write("a.exr", exr([[[value if name in height_channels else 1 for name in channels]
                                             for value in row] for row in ELEVATIONS], channels))

        for channels, height_channels in [
            (["A", "Z"], ["Z"]), (["Land.A", "Land.B", "Land.G", "Land.R"], ["Land.B", "Land.G", "Land.R"]),
            (["B", "G", "R", "Height.Y", "Flow.Y"], ["Height.Y"]),
        ]:
            self.assert_heights(self.import_terrain(write_exr(channels, height_channels)), ELEVATIONS)
        self.assert_refused("--height-channel", write_exr(["Flow.Y", "Rock.Y"], ["Rock.Y"]))
        self.assert_heights(self.import_terrain("a.exr", "--height-channel", "rock"), ELEVATIONS)
        self.assert_refused("Flow.Y, Rock.Y", "a.exr", "--height-channel", "sand")

    def test_an_exported_exr_is_in_metres_however_low(self) -> None:
        rows = scale_rows(ELEVATIONS, 0.003)
        self.import_terrain(self.write("low.asc", format_ascii_grid(rows, 0, 0, 2)))
        terrain = self.import_terrain(self.write("renamed.exr", self.read("terrain/height.exr")))
        self.assert_range(terrain, min(map(min, rows)), max(map(max, rows)), delta=1e-4)
        self.write("other.exr", exr([[[value] for value in row] for row in rows], "Y"))
        self.assertIn("--height-unit metres", self.import_terrain("other.exr").warnings)
        self.assert_heights(self.import_terrain("other.exr", "--height-unit", "metres"), rows, delta=1e-4)

    def test_voids_and_outliers_leave_raw_floats_as_floats(self) -> None:
        rows = [[compute_elevation(x, y) + 0.1 * x for x in range(33)] for y in range(33)]
        values = [value for row in rows for value in row]
        for marker in (-3.4028234e38, 3.4028234e38, math.nan, -math.inf, -9999):
            for name, order in (("a.r32", "<"), ("a.raw", ">")):
                with self.subTest(marker=marker, name=name):
                    terrain = self.import_terrain(
                        self.write(name, struct.pack(f"{order}1089f", *[marker] * 99, *values[99:])))
                    self.assertIn("filled 99 voids", terrain.warnings)
                    self.assert_range(terrain, min(values[99:]), max(values[99:]))
        self.assert_refused("past the limit", self.write("a.r32", struct.pack("<1089f", *values[:-1], 2e6)))

    def test_real_files(self) -> None:
        directory = self.real("cases")
        for name, cell_size, low, high in [
            ("georeferencing/unittype_ft.tif", 10, 30.5, 91.4), ("georeferencing/oldprj.asc", 3.048, 30.5, 91.4),
            ("georeferencing/stateplane.tif", 3.048, 30.5, 91.4), ("georeferencing/compound.tif", 10, 500, 600),
            ("georeferencing/geo_tfw.tif", 10, 100, 300), ("georeferencing/geo_nosrs.tif", 30.888, 100, 300),
            ("georeferencing/masked.tif", 10, 100, 300), ("georeferencing/miniswhite.tif", 10, 100, 300),
            ("georeferencing/nbits12.tif", 10, 100, 300), ("georeferencing/layered.exr", None, 100, 300),
            ("georeferencing/alpha-z.exr", None, 100, 300), ("georeferencing/hill.xyz", 10, 500, 600),
            ("georeferencing/tiles", 10, 500, 600), ("heights/fmin.r32", None, 80, 120),
            ("heights/low.asc", 2, 0.05, 0.85),
        ]:
            with self.subTest(name):
                terrain = self.import_terrain(directory / name)
                self.assert_range(terrain, low, high, delta=(high - low) / 100)
                if cell_size:
                    self.assertAlmostEqual(terrain.cell_size, cell_size, delta=0.001)
        self.assert_refused("past the limit", directory / "heights/over.r32")


class Limits(HeightTest):
    def test_computed_heights_and_spacings_stay_within_the_limits(self) -> None:
        def write_tiff(step: float, scale: str = "1") -> str:
            metadata = f'<GDALMetadata><Item sample="0" role="scale">{scale}</Item></GDALMetadata>\0'.encode()
            return self.write("a.tif", tiff([[[1], [2]], [[3], [4]]], "f",
                                            {33550: ("d", [step, step, 0]), 42112: ("s", metadata)}))

        for step in (1e-9, 1e9, 1e300, math.inf, math.nan):
            self.assert_refused("--cell-size", write_tiff(step))
            self.assert_refused("--cell-size", self.write("a.asc", format_ascii_grid([[1, 2], [3, 4]], 0, 0, step)))
        self.assert_refused("past the limit", write_tiff(1, "1e300"))
        self.assert_refused("finite", write_tiff(1, "nan"))

    @unittest.skipUnless(hasattr(os, "wait4"), "there is no way to measure memory")
    def test_small_files_that_claim_large_sizes_are_refused_in_little_memory(self) -> None:
        def make_tiff(tags: dict[int, list[int]], data: bytes = zlib.compress(bytes(64))) -> bytes:
            fields = {256: [16385], 257: [16385], 258: [32], 259: [8], 262: [1], 277: [1], 339: [3]} | tags
            if 322 not in tags:
                fields = {273: [8], 278: [16385], 279: [len(data)]} | fields
            return b"II*\0" + struct.pack("<I", 8 + len(data)) + data + tiff_directory(
                {tag: ("I", values) for tag, values in fields.items()}, 8 + len(data))

        def make_exr(size: int, attributes: bytes = b"", flags: int = 0) -> bytes:
            window = struct.pack("<4i", 0, 0, size - 1, size - 1)
            contents = exr([[[1.0, 1.0, 1.0]]], "RGB")
            header = contents[8:].replace(b"box2i\0\x10\0\0\0" + bytes(16), b"box2i\0\x10\0\0\0" + window)
            return contents[:4] + struct.pack("<I", 2 | flags) + attributes + header

        def make_tile_attribute(size: int) -> bytes:
            return b"tiles\0tiledesc\0" + struct.pack("<IIIB", 9, size, size, 0)

        def measure_peak_megabytes(name: str) -> float:
            with subprocess.Popen([PROGRAM, "check", "--height", name, "--bank", "bank"], cwd=self.folder, env=self.env,
                                  stderr=subprocess.DEVNULL) as process:
                _, status, usage = os.wait4(process.pid, 0)
            self.assertEqual(os.waitstatus_to_exitcode(status), 2)
            return usage.ru_maxrss / 1024

        first_strip = zlib.compress(bytes(4 * 16385 * 64))
        baseline = measure_peak_megabytes(self.write("empty.tif", b""))
        for name, contents in {
            "strip.tif": make_tiff({}),
            "bands.tif": make_tiff({277: [4]}),
            "wide-pixels.tif": make_tiff({257: [16], 277: [60000]}),
            "cmyk.tif": make_tiff({258: [8], 262: [5], 277: [4], 339: [1]}),
            "tile.tif": make_tiff({256: [16], 257: [16], 322: [32768], 323: [32768], 324: [8], 325: [12]}),
            "sparse.tif": make_tiff({322: [16384], 323: [16384], 324: [0] * 4, 325: [0] * 4}),
            "first-strip.tif": make_tiff({273: [8] * 257, 278: [64], 279: [len(first_strip)] + [9] * 256}, first_strip),
            "lines.exr": make_exr(16385),
            "chunks.exr": make_exr(1, b"chunkCount\0int\0" + struct.pack("<Ii", 4, 2 ** 28)),
            "small-tiles.exr": make_exr(16385, make_tile_attribute(1), 0x200),
            "large-tile.exr": make_exr(1, make_tile_attribute(30000), 0x200),
            "a.asc": "ncols 16385\nnrows 16385\ncellsize 1\n1 2 3",
            "a.xyz": "0 0 1\n1 1 1\n16384 16384 1",
        }.items():
            with self.subTest(name):
                self.assertLess(measure_peak_megabytes(self.write(name, contents)) - baseline, 100)


if __name__ == "__main__":
    unittest.main()
