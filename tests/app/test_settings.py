"""`quadrel settings` and `--set`."""

import json
import unittest

from program import ProgramTest

SCENE = ["--size", 64, "--resolution", "160x90", "--camera", "air"]


class Settings(ProgramTest):
    def render_image(self, *arguments: object) -> bytes:
        self.quadrel("render", *SCENE, *arguments, "-o", "a.png")
        return self.read("a.png")

    def test_the_listed_defaults_are_those_of_render(self) -> None:
        table = json.loads(self.quadrel("settings", "--json").stdout)
        self.assertEqual([table["hour"][key] for key in ("type", "default", "min", "max")], ["number", 15.7, 0, 24])
        self.assertIn("anisotropic", table["filtering"]["choices"])
        text = self.quadrel("settings").stdout
        for name, row in table.items():
            self.assertRegex(text, f"(?m)^{name} ")
            self.assertIn(row["help"], text)
        assignments = [f"--set={name}={row['default']}" for name, row in table.items()]
        self.assertEqual(self.render_image(*assignments), self.render_image())

    def test_a_setting_changes_the_image_wherever_quality_is_given(self) -> None:
        low = self.render_image("--quality", "low")
        self.assertEqual(self.render_image("--set", "quality=low"), low)
        for assignment in ("water=off", "hour=7", "msaa=on", "geometry_error=1"):
            with self.subTest(assignment):
                self.assertNotEqual(self.render_image("--set", assignment, "--quality", "low"), low)

    def test_the_benchmark_applies_and_reports_settings(self) -> None:
        arguments = ["bench", "--size", 256, "--frames", 2, "--resolution", "160x90", "--only", "flyover"]
        reports = [
            json.loads(self.quadrel(*arguments, "--json", "--set", f"geometry_error={error}").stdout)
            for error in (1, 12)
        ]
        self.assertGreater(*(report["results"]["flyover"]["triangles"] for report in reports))
        self.assertEqual([reports[1]["settings"][name] for name in ("geometry_error", "hour")], [12, 15.7])
        self.assertIn(" vegetation=0 ", self.quadrel(*arguments, "--no-vegetation").stdout)

    def test_an_invalid_assignment_is_rejected(self) -> None:
        for arguments, expected in (
            (["--set", "shadow=off"], "the nearest is shadows"),
            (["--set", "shadows"], "NAME=VALUE"),
            (["--set", "shadows="], "true or false"),
            (["--set", "wind=nan"], "from 0 to 3"),
            (["--set", "filtering=cubic"], "nearest, bilinear"),
            (["--hour", 25], "from 0 to 24"),
        ):
            with self.subTest(arguments):
                self.assertIn(expected, self.quadrel("render", *arguments, "-o", "a.png", status=2).stderr)
        self.assertEqual(list(self.folder.iterdir()), [])


if __name__ == "__main__":
    unittest.main()
