"""Records what a host sends to the hook, for the tests to replay."""

import json
import re
from pathlib import Path

PAYLOADS = Path(__file__).resolve().parents[2] / "crates/instinct-cli/tests/payloads"

# The fields in which a host reports a tool's result, partly in sentences of its own.
RESULT_FIELDS = ["tool_response", "error"]
# The lines of a result that are data: a single word or tag, a label and its number, or an error.
DATA_LINE = re.compile(r"\S*|[\w ]+:? \d+( seconds)?|(Output: )?error: .*")

# Stands in for `instinct`, and saves each event on its way to the hook.
RECORDER = """#!/bin/sh
if [ "$1" != hook ]; then
    exec real-instinct "$@"
fi
tee "/lab/events/$(date +%s%N).json" | real-instinct "$@"
"""


def start_recording(sandbox):
    (sandbox.folder / "events").mkdir()
    recorder = sandbox.folder / "recorder"
    recorder.write_text(RECORDER)
    recorder.chmod(0o755)
    sandbox.programs["real-instinct"] = sandbox.programs["instinct"]
    sandbox.programs["instinct"] = recorder


def save_recording(sandbox, host):
    """Writes the events in order, one a line. Their paths are the sandbox's, under /lab."""
    lines = []
    for file in sorted((sandbox.folder / "events").iterdir()):
        event = json.loads(file.read_text())
        for field in RESULT_FIELDS:
            if field in event:
                event[field] = without_prose(event[field])
        lines.append(json.dumps(event, ensure_ascii=False, separators=(",", ":")) + "\n")
    (PAYLOADS / f"{host.name}.jsonl").write_text("".join(lines))


def without_prose(value):
    if isinstance(value, dict):
        return {key: without_prose(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [without_prose(inner) for inner in value]
    if isinstance(value, str):
        return "\n".join(line for line in value.split("\n") if DATA_LINE.fullmatch(line))
    return value
