"""Run the benchmarks named on the command line, or all of them."""

import importlib
import pkgutil
import sys
from pathlib import Path

SUITES = [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent / "suites")])]

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(SUITES):
        sys.exit(f"No benchmark called {', '.join(unknown)}. Choose from: {', '.join(SUITES)}.")
    for name in sys.argv[1:] or SUITES:
        importlib.import_module(f"benchmarks.suites.{name}").run()
