"""`python -m tests.covered RUN.json...` adds up SlipCover's runs, and fails if they cover too little."""

import json
import sys
from functools import reduce
from pathlib import Path

from slipcover import merge_coverage

LEAST_PERCENT = 90

if __name__ == "__main__":
    runs = reduce(merge_coverage, (json.loads(Path(name).read_text()) for name in sys.argv[1:]))
    percent = runs["summary"]["percent_covered"]
    print(f"The tests cover {percent:.1f}% of lines and branches.")
    engine = {name: file for name, file in runs["files"].items() if Path(name).parent == Path("scoring")}
    gaps = [name for name, file in engine.items() if file["summary"]["percent_covered"] < 100]
    if percent < LEAST_PERCENT or gaps or not engine:
        sys.exit(f"They must cover {LEAST_PERCENT}%, and all of the engine. Its gaps: {gaps}")
