"""Rejects valid GLSL that some drivers do not compile. Arguments are shaders with their includes expanded."""

import re
import sys
from pathlib import Path


def find_violations(source: str) -> list[str]:
    """Returns a message for each non-portable construct in `source`."""
    code = re.sub(r"//[^\n]*|/\*.*?\*/", "", source, flags=re.DOTALL)
    rules = {r"\b(?!return\b)\w+\s*\[[^\][]*\]\s*\(": "Mali's compiler rejects array constructors"}
    for sampler in set(re.findall(r"\bsampler\w+Shadow\s+(\w+)", code)):
        rules[rf"\btexture\w*(Lod|Grad)\w*\s*\(\s*{sampler}\b"] = (
            "ANGLE on Direct3D 11 rejects an explicit level of detail on a shadow sampler; call texture()"
        )
    return [f"{match[0]}: {reason}" for pattern, reason in rules.items() for match in re.finditer(pattern, code)]


def main() -> int:
    messages = [f"{name}: {message}" for name in sys.argv[1:] for message in find_violations(Path(name).read_text())]
    for message in messages:
        print(message, file=sys.stderr)
    return 1 if messages else 0


if __name__ == "__main__":
    sys.exit(main())
