"""Finds a widget in the explorer's widget report, which has a line for each one that can be clicked."""

# The name that Dear ImGui gives to the window of an open top-level menu.
FIRST_MENU = "##Menu_00"


def find_widget(report: str, label: str, window: str | None = None) -> tuple[int, int]:
    """Returns the centre of the one widget with `label`. `window` names its panel, if several have that label."""
    rows = [line.split("\t") for line in report.splitlines()]
    matches = [(int(x), int(y)) for parent, text, x, y in rows if text == label and window in (None, parent)]
    if len(matches) != 1:
        available = "".join(f"\n  {parent}: {text}" for parent, text, _, _ in rows)
        raise AssertionError(f"{len(matches)} widgets match label={label!r}, window={window!r}. There are:{available}")
    return matches[0]
