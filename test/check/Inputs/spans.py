"""Prints each process's spans in a trace, in the order of their starts."""

import json
import sys
from pathlib import Path

events = json.loads(Path(sys.argv[1]).read_text() + "]")
rows = {(e["pid"], e["tid"]): e["args"]["name"] for e in events if e["name"] == "thread_name"}
spans = sorted((e for e in events if e["ph"] == "X"), key=lambda e: e["ts"])
assert all(span["dur"] > 0 for span in spans)
for process in {span["pid"] for span in spans}:
    print(
        ", ".join(f"{rows[process, s['tid']]}: {s['name']}" for s in spans if s["pid"] == process)
    )
