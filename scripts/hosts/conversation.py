"""One run of a host, and what its model was told along the way."""

import json
from dataclasses import asdict

from sandbox import MODEL_PORT, SCRIPTS, CommandFailed


class Conversation:
    def __init__(self, sandbox, host, prompt, calls):
        """Has the model answer `prompt` with `calls`, a dictionary of tool calls by a label."""
        plan = {
            "protocol": host.protocol,
            "port": MODEL_PORT,
            "command": host.command(prompt),
            "calls": [asdict(call) for call in calls.values()],
        }
        (sandbox.folder / "plan.json").write_text(json.dumps(plan))
        model = ["python3", f"{SCRIPTS}/model.py", "/lab/plan.json", "/lab/heard.json"]
        output = sandbox.run(model, host.variables)

        requests = json.loads((sandbox.folder / "heard.json").read_text())
        self.requests = [json.dumps(request) for request in requests]
        self.labels = list(calls)
        turns = len(calls) + 1
        if len(requests) < turns:
            raise CommandFailed(f"{len(requests)} of {turns} turns took place:\n{output}")
        # The requests that came after the model had said that it was finished.
        self.afterwards = self.requests[turns:]

    def opens_with(self, text) -> bool:
        """Whether the model had been told `text` before it did anything."""
        return text in self.requests[0]

    def told_after(self, label, text) -> bool:
        """Whether the call with this label brought `text` to the model, whatever it knew before."""
        turn = self.labels.index(label)
        # Each request repeats the whole conversation.
        return self.requests[turn + 1].count(text) > self.requests[turn].count(text)
