"""The benchmark: `make bench`. Every figure is a ratio against a baseline measured in the same run."""

import os
import platform
import sys
import tempfile
from pathlib import Path

from tests.bench import hall, pages, pdfs

PARTS = {"pages": pages.measure, "pdfs": pdfs.measure, "hall": hall.measure}


def main(names):
    if unknown := set(names) - PARTS.keys():
        sys.exit(f"Unknown: {', '.join(unknown)}. The parts are: {', '.join(PARTS)}.")
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    print("| Work | Measured | Baseline | Result | Target | |\n|---|---|---|---|---|---|")
    for name in names or PARTS:
        with tempfile.TemporaryDirectory() as folder:
            for figure in PARTS[name](Path(folder)):
                print(figure, flush=True)


main(sys.argv[1:])
