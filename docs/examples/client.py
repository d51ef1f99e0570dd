"""Calls `instinct` from Python. It writes lessons, so give it an empty folder:

    python3 client.py FOLDER
"""

import json
import subprocess
import sys


class Refusal(Exception):
    """A command that was refused, and wrote nothing."""

    def __init__(self, error):
        super().__init__(error["message"])
        self.code = error["code"]


class Instinct:
    """One session of an agent in one project."""

    def __init__(self, project, session):
        self.command = ["instinct", "--json", "-C", project, f"--session={session}"]

    def run(self, *arguments, stdin=""):
        done = subprocess.run(
            [*self.command, *arguments], input=stdin, stdout=subprocess.PIPE, encoding="utf-8"
        )
        answer = json.loads(done.stdout)
        if "error" in answer:
            raise Refusal(answer["error"])
        return answer

    def apply(self, *commands):
        """Applies the commands as one transaction."""
        return self.run("debrief", "-", stdin=json.dumps(commands))


def main(project):
    instinct = Instinct(project, session="monday")
    instinct.run("session", "start")

    # Record what the session learned.
    learned = instinct.apply(
        {"op": "correct", "rule": "Use pnpm, never npm", "guard": {"command": "npm install|i|add"}},
        {"op": "observe", "text": "Seal handler classes"},
    )
    for entry in learned["entries"]:
        print(f"learned {entry['kind']}: {entry['text']}")

    # Before a task, put `context["text"]` in the model's prompt.
    context = instinct.run("context", "--for=add a package")
    for entry in context["entries"]:
        print(f"recalled: {entry['text']}")

    # Before a shell command, ask which guards it meets.
    for hit in instinct.run("guard", "test", "--", "cd web && npm i zod")["hits"]:
        print(f"{hit['level']}: {hit['text']}")

    try:
        instinct.apply({"op": "confirm", "ref": "no such lesson"})
    except Refusal as refusal:
        print(f"refused: {refusal.code}")


if __name__ == "__main__":
    main(sys.argv[1])
