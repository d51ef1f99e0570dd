"""A scratch project and home, and the bubblewrap sandbox in which everything runs on them."""

import json
import shutil
import subprocess
from pathlib import Path

# Where things are, as seen from inside. No path of the real machine reaches a host.
PROJECT = "/lab/project"
HOME = "/lab/home"
MODULES = "/opt/node_modules"
SCRIPTS = "/opt/scripts"
MODEL_PORT = 4141


class Sandbox:
    """Has no network but loopback, no inherited variable, and one folder that can be written."""

    def __init__(self, folder: Path, modules: Path, binary: Path):
        self.folder = folder
        self.project = folder / "project"
        self.home = folder / "home"
        self.modules = modules
        # What to put on the PATH, by name.
        self.programs = {"instinct": binary, "node": Path(shutil.which("node")).resolve()}
        self.project.mkdir(parents=True)
        self.home.mkdir()

    def run(self, command, variables=None) -> str:
        """Runs a command in the project and gives its output. Raises if the command fails."""
        environment = {"HOME": HOME, "PATH": "/opt/bin:/usr/bin", "LANG": "C.UTF-8"}
        environment.update(variables or {})
        options = ["--unshare-net", "--unshare-pid", "--unshare-ipc", "--die-with-parent"]
        options += ["--new-session", "--clearenv", "--chdir", PROJECT]
        for name, value in environment.items():
            options += ["--setenv", name, value]
        done = subprocess.run(
            ["bwrap", *options, *self._mounts(), *command],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        if done.returncode != 0:
            raise CommandFailed(f"{' '.join(command)}:\n{done.stdout}{done.stderr}")
        return done.stdout

    def ask(self, *arguments) -> dict:
        """Gives the JSON answer of an `instinct` command."""
        return json.loads(self.run(["instinct", "--json", *arguments]))

    def _mounts(self):
        read_only = {"/usr": "/usr", MODULES: self.modules, SCRIPTS: Path(__file__).resolve().parent}
        for path in ["/bin", "/lib", "/lib64", "/etc/alternatives", "/etc/passwd"]:
            if Path(path).exists():
                read_only[path] = path
        for name, program in self.programs.items():
            read_only[f"/opt/bin/{name}"] = program

        mounts = ["--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"]
        for inside, outside in read_only.items():
            mounts += ["--ro-bind", str(outside), inside]
        # Whatever was installed by hand, an agent or `instinct` itself, stays out of sight.
        return mounts + ["--tmpfs", "/usr/local", "--bind", str(self.folder), "/lab"]


class CommandFailed(Exception):
    """A command in the sandbox exited with an error."""
