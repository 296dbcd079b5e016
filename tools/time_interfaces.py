"""Times the same work through the library, the command line and the window, and prints a table.

usage: python3 tools/time_interfaces.py [SIZE...]

It needs build/quadrel, Xvfb, xdotool and a Mesa driver, whose HUD gives the window's frame times.
"""

import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import accumulate
from pathlib import Path

PROGRAM = Path(__file__).resolve().parents[1] / "build/quadrel"
# Where these are in the explorer.
SCULPT, PAINT, RULES, GROUND = "128 43", "198 43", "280 43", "640 420"
GRASS_AND_WOODS, APPLY_EVERYWHERE = "30 245", "140 323"


def seconds_of(work: Callable[[], object]) -> float:
    start = time.monotonic()
    work()
    return time.monotonic() - start


def wait_for(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 300
    while not condition():
        if time.monotonic() > deadline:
            sys.exit("The window did not answer.")
        time.sleep(0.02)


def quadrel(arguments: str) -> str:
    return subprocess.run([PROGRAM, *arguments.split()], check=True, capture_output=True, text=True).stdout


def xdotool(command: str) -> str:
    return subprocess.run(["xdotool", *command.split()], check=False, capture_output=True, text=True).stdout


def title() -> str:
    return xdotool("search --name Quadrel getwindowname")


@contextmanager
def explorer(source: str, **environment: str) -> Iterator[subprocess.Popen[bytes]]:
    with tempfile.TemporaryDirectory() as settings:
        process = subprocess.Popen([PROGRAM, *source.split()], stderr=subprocess.DEVNULL,
                                   env={**os.environ, "XDG_DATA_HOME": settings, **environment})
        try:
            wait_for(lambda: " - Quadrel" in title())
            yield process
        finally:
            process.kill()
            process.wait()
            wait_for(lambda: not title())


def open_and_quit(source: str) -> None:
    with explorer(source) as process:
        xdotool("key ctrl+q")
        process.wait(300)


def in_window(prepare: str, start: str, is_done: Callable[[], object]) -> float:
    with explorer("world.quadrel"):
        for command in prepare.split(";"):
            xdotool(command)
        time.sleep(4)  # The window catches up with the keys.
        xdotool(start)
        return seconds_of(lambda: wait_for(is_done))


def in_library(case: str) -> float:
    return float(json.loads(quadrel(f"bench world.quadrel --only {case} --json"))["results"][case]["median_ms"]) / 1000


def frame_seconds(tool: str, held: bool, keys: str = "") -> float:
    """The median frame while the pointer circles over the ground."""
    with explorer("world.quadrel --camera hillside --quality high", GALLIUM_HUD="frametime", GALLIUM_HUD_PERIOD="0",
                  GALLIUM_HUD_VISIBLE="false", GALLIUM_HUD_DUMP_DIR=".") as process:
        xdotool(f"mousemove {tool} click 1 {keys} mousemove {GROUND} sleep 6" + (" mousedown 1" if held else ""))
        seconds = seconds_of(lambda: xdotool(" ".join(f"mousemove_relative --polar {6 * step} 12 sleep 0.05"
                                                      for step in range(120))))
        if held != ("*" in title()):
            sys.exit("The stroke missed the ground.")
        xdotool("mouseup 1 key ctrl+z ctrl+q")
        process.wait(300)
    latest = [float(line) / 1000 for line in reversed(Path("frametime_(ms)").read_text().split())]
    return statistics.median(frame for frame, age in zip(latest, accumulate(latest)) if age < seconds)


def write_vase(path: Path, rows: int) -> None:
    """A fluted tube of triangles, open at both ends."""
    lines = []
    for row in range(rows + 1):
        for column in range(rows):
            turn, rise = math.tau * column / rows, row / rows
            radius = 20 + 8 * math.sin(7 * rise) + math.sin(9 * turn + 20 * rise)
            lines.append(f"v {radius * math.cos(turn)} {90 * rise} {-radius * math.sin(turn)}")
    for row in range(rows):
        for column in range(rows):
            a, b = row * rows + column + 1, row * rows + (column + 1) % rows + 1
            lines += [f"f {a} {b} {b + rows}", f"f {a} {b + rows} {a + rows}"]
    path.write_text("\n".join(lines) + "\n")


def show(work: str, *times: float | None) -> None:
    print(f"| {work} |", *(f"{'' if value is None else f'{value:.3g}'} |" for value in times), flush=True)


def time_size(size: int) -> None:
    print(f"\n| Seconds at {size}² | Library | Command | Window |\n|---|---|---|---|")
    quadrel(f"export --size {size} --seed 23 --moisture 1.4 -o world.quadrel")
    quadrel("export world.quadrel --format terrain -o land")
    quadrel("export --format blob --kind 1 -o sheet.png")
    write_vase(Path("vase.obj"), size // 10 + 3)
    sheet = f"--preset overworld --size {size} --autotiles sheet.png"
    for name, source in (("world", "world.quadrel"), ("terrain", "land"), ("height map", "--height land/height.png"),
                         ("mesh", "--surface vase.obj"), ("sheet", sheet)):
        show(f"Open and draw a {name}", in_library("file.open") + in_library("start") if name == "world" else None,
             seconds_of(lambda: quadrel(f"render {source} --quality low -o view.png")),
             seconds_of(lambda: open_and_quit(f"{source} --quality low")))
    for case, name, last in (("file.save", "x.quadrel", ""), ("export.tmx", "x.tmx", ""), ("export.glb", "x.glb", ""),
                             ("export.terrain", "x", "terrain.json")):
        form = "--format terrain" if last else ""
        show(f"`{case}`", in_library(case), seconds_of(lambda: quadrel(f"export world.quadrel {form} -o a{name}")),
             in_window(f"key ctrl+e;type b{name}", "key Return", Path(f"b{name}", last).exists))
    show("`edit.rules`", in_library("edit.rules"),
         seconds_of(lambda: quadrel("export world.quadrel --apply-rules all -o ruled.quadrel")),
         in_window(f"mousemove {RULES} click 1;sleep 2 mousemove {GRASS_AND_WOODS} click 1",
                   f"mousemove {APPLY_EVERYWHERE} click 1", lambda: "*" in title()))
    for case, tool, held in (("tool.none", SCULPT, False), ("tool.raise", SCULPT, True), ("tool.paint", PAINT, True)):
        show(f"`{case}`", in_library(case), None, frame_seconds(tool, held))
    for name, tool in ("Raising", SCULPT), ("Painting", PAINT):
        show(f"{name} with the widest brush", None, None, frame_seconds(tool, True, "key" + " bracketright" * 24))


def main() -> None:
    server = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-noreset"]
    with subprocess.Popen(server, stdout=subprocess.PIPE, text=True) as display:
        try:
            assert display.stdout
            os.environ["DISPLAY"] = ":" + display.stdout.readline().strip()
            for size in sys.argv[1:] or ["220", "2200"]:
                with tempfile.TemporaryDirectory() as scratch:
                    os.chdir(scratch)
                    time_size(int(size))
        finally:
            display.terminate()


if __name__ == "__main__":
    main()
