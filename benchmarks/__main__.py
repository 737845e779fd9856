"""Run the benchmarks named on the command line, or all of them."""

import importlib
import os
import pkgutil
import subprocess
import sys
import time
from pathlib import Path

from benchmarks import report

SUITES = [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent / "suites")])]

if __name__ == "__main__":
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # As the `palaver` command does.
    names = sys.argv[1:] or SUITES
    if unknown := set(names) - set(SUITES):
        sys.exit(f"No benchmark called {', '.join(unknown)}. Choose from: {', '.join(SUITES)}.")
    if len(names) == 1:
        started = time.monotonic()
        importlib.import_module(f"benchmarks.suites.{names[0]}").run()
        report.done(names[0], time.monotonic() - started)
    # Each has its own process, so that what one leaves in memory does not slow the next.
    elif failed := [
        each for each in names if subprocess.call([sys.executable, "-m", "benchmarks", each])
    ]:
        sys.exit(f"These did not finish: {', '.join(failed)}.")
