"""Importing a season, start-up included, beside kloppy merely loading it.

python -m benchmarks.season WYSCOUT_FOLDER
"""

import sys
import tempfile
import time
from pathlib import Path

from kloppy import wyscout

from tests.support.server import touchline

if __name__ == "__main__":
    season, start = Path(sys.argv[1]), time.perf_counter()
    with tempfile.TemporaryDirectory() as scratch:
        print(touchline("import", season, folder=scratch).stdout.strip())
        ours = time.perf_counter() - start
        print(f"Stored in {Path(scratch, 'touchline.db').stat().st_size / 1e6:.0f} MB")
    start = time.perf_counter()
    for file in season.rglob("events/*.json"):
        wyscout.load(event_data=file, data_version="V2")
    theirs = time.perf_counter() - start
    print(f"Touchline {ours:.1f} s, kloppy {theirs:.1f} s: {theirs / ours:.1f} times as fast")
