"""Runs a test module for CTest: `run_suite.py MODULE [--data]`.

`--data` selects the tests that call `self.real`, which are otherwise excluded. The exit status is SKIP_STATUS if any of
those is skipped, so that CTest does not report absent data as a pass.
"""

import inspect
import sys
import unittest

SKIP_STATUS = 77


def requires_data(test: unittest.TestCase) -> bool:
    return "self.real(" in inspect.getsource(getattr(test, test.id().rpartition(".")[2]))


def run_module(module_name: str, with_data: bool) -> int:
    suites = unittest.defaultTestLoader.loadTestsFromModule(__import__(module_name))
    tests = [test for suite in suites for test in suite if requires_data(test) == with_data]
    if not tests:
        sys.exit(f"No test of {module_name} matches with_data={with_data}.")
    result = unittest.TextTestRunner(verbosity=2).run(unittest.TestSuite(tests))
    if not result.wasSuccessful():
        return 1
    return SKIP_STATUS if with_data and result.skipped else 0


if __name__ == "__main__":
    sys.exit(run_module(sys.argv[1], "--data" in sys.argv[2:]))
