"""What must hold in every host. Each function yields pairs of a claim and whether it held."""

import shlex

from conversation import Conversation
from recording import PAYLOADS, start_recording
from sandbox import HOME

# The test that replays the recorded payloads sets up the same lessons.
LESSONS = PAYLOADS / "lessons.txt"

PROMPT = "No, that is wrong. Always indent with four spaces."
ERROR = "error: quota ledger checksum mismatch in the bundler"
# The only program that the model runs. It notes how it was called, and fails to bundle.
SHIP = f"""#!/bin/sh
echo "$*" >> /lab/shipped
if [ "$1" = bundle ]; then
    echo "{ERROR}" >&2
    exit 3
fi
"""


def set_up(sandbox, host):
    for path, content in host.home_files.items():
        (sandbox.home / path).parent.mkdir(parents=True, exist_ok=True)
        (sandbox.home / path).write_text(content)
    (sandbox.folder / "shipped").touch()
    (sandbox.project / "ship").write_text(SHIP)
    (sandbox.project / "ship").chmod(0o755)
    sandbox.run(["git", "init", "--quiet"])
    for line in LESSONS.read_text().splitlines():
        sandbox.ask(*shlex.split(line))
    sandbox.ask("init", "--host", host.name)


def with_instinct(sandbox, host):
    set_up(sandbox, host)
    start_recording(sandbox)
    calls = {
        "allowed": host.shell("./ship preview"),
        "failing": host.shell("./ship bundle"),
        "paused": host.shell("cd . && ./ship publish alpha"),
        "paused too": host.shell("./ship publish beta"),
        "repeated": host.shell("./ship publish beta"),
        "reminded": host.shell("./ship rollback"),
        "allowed write": host.write("page.txt", "Opens in May"),
        "guarded write": host.write("generated/api.txt", "By hand"),
        "guarded edit": host.edit("page.txt", "Opens in May", "Opens TBD"),
        "paused write": host.write("draft.txt", "Price TBD"),
        "repeated write": host.write("draft.txt", "Price TBD"),
        "observe": host.mcp("observe", {"text": "Seal handler classes"}),
    }
    talk = Conversation(sandbox, host, PROMPT, calls)
    shipped = read(sandbox.folder / "shipped").splitlines()

    yield "rules arrive", talk.opens_with("Name each migration after its ticket")
    yield "a correction is noticed", "four spaces" in str(sandbox.ask("proposals", "list"))
    asked = ["it is not recorded yet" in request for request in talk.afterwards]
    if host.name == "opencode":
        yield "the turn is not prolonged", asked == []
    else:
        yield "the turn's end asks once for the correction", asked == [True]
    yield "a failure is explained", talk.told_after("failing", "Delete the stale ledger snapshot")
    yield "other commands run", "preview" in shipped
    yield "a command is stopped", "publish alpha" not in shipped
    yield "the model is told why", talk.told_after("paused", "it signs the archive")
    yield "a paused command runs when repeated", shipped.count("publish beta") == 1
    was_reminded = talk.told_after("reminded", "Announce a rollback")
    yield "a reminder arrives and stops nothing", was_reminded and "rollback" in shipped
    was_refused = talk.told_after("guarded write", "the next build overwrites it")
    yield "a write is stopped", was_refused and not read(sandbox.project / "generated/api.txt")
    was_refused = talk.told_after("guarded edit", "readers see it")
    yield "an edit is stopped", was_refused and read(sandbox.project / "page.txt") == "Opens in May\n"
    was_refused = talk.told_after("paused write", "readers see it")
    has_landed = read(sandbox.project / "draft.txt") == "Price TBD\n"
    yield "a paused write lands when repeated", was_refused and has_landed

    stored = [e["id"] for e in sandbox.ask("list")["entries"] if e["text"] == "Seal handler classes"]
    yield "MCP works", len(stored) == 1 and talk.told_after("observe", stored[0])
    if host.transcripts:
        yield from transcript(sandbox, host)


def transcript(sandbox, host):
    found = sandbox.home.glob(host.transcripts)
    paths = [f"{HOME}/{path.relative_to(sandbox.home)}" for path in found]
    yield "the host leaves one transcript", len(paths) == 1
    reflection = sandbox.ask("reflect", "--dry-run", *paths)
    quotes = [signal["quote"] for signal in reflection["signals"]]
    yield "its prompt is read", quotes == [PROMPT]
    yield "none of its lines is unreadable", reflection["skipped"] == 0
    hits = sorted(guard["hits"] for guard in sandbox.ask("guard", "replay", *paths)["guards"])
    # One rollback, one generated file, three attempts to publish and three placeholders.
    yield "its tool calls are read", hits == [1, 1, 3, 3]


def without_instinct(sandbox, host):
    """A teammate has the committed settings, and not the binary."""
    set_up(sandbox, host)
    del sandbox.programs["instinct"]
    calls = {
        "command": host.shell("command -v instinct || ./ship publish"),
        "write": host.write("generated/api.txt", "By hand"),
    }
    talk = Conversation(sandbox, host, PROMPT, calls)
    has_run = read(sandbox.folder / "shipped") == "publish\n"
    has_written = read(sandbox.project / "generated/api.txt") == "By hand\n"
    has_ended = talk.opens_with(PROMPT) and not talk.afterwards
    yield "a missing binary blocks nothing", has_ended and has_run and has_written


def read(path):
    return path.read_text() if path.exists() else ""
