"""`python -m tests.covered RUN.json` fails if a run of SlipCover covered too little."""

import json
import sys
from pathlib import Path

LEAST_PERCENT = 90

if __name__ == "__main__":
    run = json.loads(Path(sys.argv[1]).read_text())
    percent = run["summary"]["percent_covered"]
    print(f"The tests cover {percent:.1f}% of lines and branches.")
    engine = {name: file for name, file in run["files"].items() if Path(name).parent == Path("scoring")}
    gaps = [name for name, file in engine.items() if file["summary"]["percent_covered"] < 100]
    if percent < LEAST_PERCENT or gaps or not engine:
        sys.exit(f"They must cover {LEAST_PERCENT}%, and all of the engine. Its gaps: {gaps}")
