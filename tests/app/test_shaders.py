"""The shaders avoid valid GLSL that some drivers do not compile."""

import runpy
import unittest
from pathlib import Path

ROOT = Path(__file__).parents[2]
find_violations = runpy.run_path(str(ROOT / "tools/check_shaders.py"))["find_violations"]


class ShaderPortability(unittest.TestCase):
    def test_non_portable_constructs_are_found(self):
        for source, driver in (
            ("vec2 pair[2] = vec2[](a, b);", "Mali"),
            ("return float[2] (0.0, 1.0);", "Mali"),
            ("uniform sampler2DShadow uMap; float lit = textureLod(uMap, uv, 0.0);", "ANGLE"),
            ("float read(sampler2DArrayShadow map) { return textureGrad(\n map, uv, x, y); }", "ANGLE"),
        ):
            with self.subTest(source):
                (message,) = find_violations(source)
                self.assertIn(driver, message)

    def test_the_shader_sources_are_portable(self):
        source = "\n".join(path.read_text() for path in (ROOT / "shaders").rglob("*.*"))
        self.assertIn("sampler2DShadow", source)
        self.assertEqual(find_violations(source), [])


if __name__ == "__main__":
    unittest.main()
