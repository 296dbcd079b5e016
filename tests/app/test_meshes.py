"""A mesh as the surface, through the built program."""

import json
import struct
import unittest

from program import ProgramTest

# A box from (100, 5, -30) to (104, 7, -24), whose lid has a material of the bank.
BOX = "".join(f"v {x} {y} {z}\n" for z in (-30, -24) for y in (5, 7) for x in (100, 104)) + (
    "f 7 5 6 8\nf 5 1 2 6\nf 6 2 4 8\nf 7 3 1 5\nf 1 3 4 2\nusemtl Snow\nf 8 4 3 7\n"
)


def make_hill_obj(z_up: bool, peak_height: float = 6) -> str:
    """A field of 8x8 quads with an off-centre hill."""
    lines = []
    for y in range(9):
        for x in range(9):
            height = peak_height / (1 + (x - 3) ** 2 + (y - 5) ** 2)
            lines.append(f"v {4 * x} {4 * y + 1} {height}" if z_up else f"v {4 * x} {height} {-4 * y - 1}")
    lines += [f"f {i} {i + 1} {i + 10} {i + 9}" for i in range(1, 72) if i % 9]
    return "\n".join(lines)


class Meshes(ProgramTest):
    def test_a_glb_lies_where_the_mesh_did_and_can_be_opened_in_turn(self) -> None:
        self.quadrel("export", "--surface", self.write("box.obj", BOX), "--cell-size", 0.5,
                     "--cell-pixels", 8, "-o", "box.glb")
        data = self.read("box.glb")
        document = json.loads(data[20:20 + struct.unpack_from("<I", data, 12)[0]])
        boxes = [document["accessors"][part["attributes"]["POSITION"]] for part in document["meshes"][0]["primitives"]]
        corners = [pick(box[key][axis] for box in boxes) for pick, key in ((min, "min"), (max, "max"))
                   for axis in range(3)]
        for found, expected in zip(corners, (100, 5, -30, 104, 7, -24)):
            self.assertAlmostEqual(found, expected, places=4)
        again = json.loads(self.quadrel("check", "--json", "box.glb", "--cell-size", 0.5).stdout)
        self.assertEqual((again["cells"], again["extraordinary_points"]), (352, 8))
        self.assertIn("one of the inputs", self.quadrel("export", "box.glb", "-o", "box.glb", status=2).stderr)

    def test_a_saved_world_lends_its_painting_to_the_changed_mesh(self) -> None:
        first = self.quadrel("export", self.write("box.obj", BOX), "--cell-size", 0.5, "-o", "box.quadrel")
        self.assertIn('Snow for "Snow"', first.stderr)
        self.write("box.obj", BOX.replace("v 104", "v 104.5").replace("usemtl Snow\n", ""))
        second = self.quadrel("export", "box.quadrel", "--surface", "box.obj", "-o", "box.quadrel")
        self.assertIn("100% of it lies near", second.stderr)
        self.assertIn("cell size of 0.5", second.stderr)
        self.quadrel("check", "box.quadrel")

    def test_the_model_and_the_painting_survive_slips(self) -> None:
        self.quadrel("export", self.write("box.obj", BOX), "--cell-size", 0.5, "-o", "box.quadrel")
        for _ in range(2):
            self.quadrel("export", "box.quadrel", "--cell-pixels", 4, "-o", "box.glb")
        model = self.read("box.glb").replace(b'"Quadrel"', b'"Blender"')
        self.write("box.glb", model)
        self.assertIn("kept as", self.quadrel("export", "box.quadrel", "--cell-pixels", 4, "-o", "box.glb").stderr)
        self.assertEqual(self.read("box.previous.glb"), model)
        self.write("tiny.obj", BOX.replace("104", "100.04").replace(" 7 -", " 5.02 -").replace("-24", "-29.94"))
        self.assertIn("scaled", self.quadrel("check", "box.quadrel", "--surface", "tiny.obj", status=2).stderr)

    def test_a_z_up_mesh_gives_the_world_of_its_y_up_twin(self) -> None:
        self.write("y.obj", make_hill_obj(z_up=False))
        self.write("z.obj", make_hill_obj(z_up=True))
        self.assertNotIn("--up-axis", self.quadrel("export", "y.obj", "-o", "expected.quadrel").stderr)
        self.quadrel("export", "z.obj", "--up-axis", "z", "-o", "actual.quadrel")
        self.assertEqual(self.read("actual.quadrel"), self.read("expected.quadrel"))
        self.assertIn("--up-axis z", self.quadrel("check", "z.obj").stderr)
        self.assertNotIn("--up-axis", self.quadrel("check", "z.obj", "--up-axis", "y").stderr)

    def test_a_changed_mesh_takes_the_up_axis_that_fits_the_painting(self) -> None:
        self.quadrel("export", self.write("hill.obj", make_hill_obj(z_up=True)), "--up-axis", "z", "-o", "hill.quadrel")
        for z_up in (True, False):
            self.write("hill.obj", make_hill_obj(z_up, peak_height=7))
            self.assertIn("100% of it lies near", self.quadrel("check", "hill.quadrel", "--surface", "hill.obj").stderr)

    def test_real_gltf_cases(self) -> None:
        for name, face_count in (("gltf/instanced", 6), ("gltf/plus", 2), ("gltf/sparseidx", 2)):
            self.assertIn(f" {face_count} faces make", self.quadrel("check", self.real(f"cases/{name}.gltf")).stderr)
        self.assertIn("nested", self.quadrel("check", self.real("cases/limits/g_nest.gltf"), status=2).stderr)

    def test_options_that_do_not_apply_are_refused(self) -> None:
        self.write("box.obj", BOX)
        for arguments, words in (
            (["--sharp-angle", 30], "needs --surface"),
            (["--surface", "box.obj", "--preset", "planet"], "excludes"),
            (["box.obj", "--height", "hills.png"], "cannot be combined"),
            (["--surface", self.write("box.fbx", BOX)], ".obj, .glb or .gltf"),
            (["--surface", "lost.obj"], "lost.obj"),
        ):
            self.assertIn(words, self.quadrel("check", *arguments, status=2).stderr)


if __name__ == "__main__":
    unittest.main()
