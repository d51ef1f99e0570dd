"""What differs between the hosts: how each is started, and what its model calls its tools."""

import json
from dataclasses import dataclass

from sandbox import MODEL_PORT, MODULES, PROJECT

MODEL_URL = f"http://127.0.0.1:{MODEL_PORT}"


@dataclass
class Call:
    """A tool call for the scripted model to make."""

    tool: str
    input: dict
    namespace: str | None = None


class Claude:
    name = "claude"
    package = "@anthropic-ai/claude-code"
    protocol = "messages"
    transcripts = ".claude/projects/*/*.jsonl"
    variables = {
        "ANTHROPIC_API_KEY": "unused",
        "ANTHROPIC_BASE_URL": MODEL_URL,
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        "CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL": "1",
        "DISABLE_AUTOUPDATER": "1",
    }
    home_files = {
        ".claude.json": json.dumps(
            {"projects": {PROJECT: {"hasTrustDialogAccepted": True}}, "hasCompletedOnboarding": True}
        ),
        ".claude/settings.json": json.dumps(
            {
                "enabledMcpjsonServers": ["instinct"],
                "permissions": {"allow": ["Bash", "Edit", "Write", "mcp__instinct"]},
            }
        ),
    }

    def command(self, prompt):
        program = f"{MODULES}/{self.package}-linux-x64/claude"
        return [program, "--permission-mode", "acceptEdits", "--print", prompt]

    def shell(self, line):
        return Call("Bash", {"command": line})

    def write(self, path, line):
        return Call("Write", {"file_path": f"{PROJECT}/{path}", "content": f"{line}\n"})

    def edit(self, path, old, new):
        return Call("Edit", {"file_path": f"{PROJECT}/{path}", "old_string": old, "new_string": new})

    def mcp(self, tool, arguments):
        return Call(f"mcp__instinct__{tool}", arguments)


class Codex:
    name = "codex"
    package = "@openai/codex"
    protocol = "responses"
    transcripts = ".codex/sessions/**/rollout-*.jsonl"
    variables = {}
    home_files = {
        ".codex/config.toml": f"""
model = "scripted"
model_provider = "loopback"
check_for_update_on_startup = false

[model_providers.loopback]
name = "Scripted model"
wire_api = "responses"
base_url = "{MODEL_URL}/v1"

[projects."{PROJECT}"]
trust_level = "trusted"

[analytics]
enabled = false

[feedback]
enabled = false

[features]
apps = false
daemon_auto_start = false
daemon_updates = false
plugins = false
remote_plugin = false
"""
    }

    def command(self, prompt):
        program = f"{MODULES}/{self.package}-linux-x64/vendor/x86_64-unknown-linux-musl/bin/codex"
        # Nobody is there to approve a hook or a command, and the sandbox is ours.
        unattended = ["--dangerously-bypass-hook-trust", "--dangerously-bypass-approvals-and-sandbox"]
        return [program, "exec", *unattended, prompt]

    def shell(self, line):
        return Call("exec_command", {"cmd": line})

    def write(self, path, line):
        return self._patch(f"*** Add File: {path}\n+{line}")

    def edit(self, path, old, new):
        return self._patch(f"*** Update File: {path}\n@@\n-{old}\n+{new}")

    def mcp(self, tool, arguments):
        return Call(tool, arguments, namespace="mcp__instinct")

    def _patch(self, change):
        # A model that Codex does not know is offered no patch tool, and patches through the shell.
        return self.shell(f"apply_patch <<'END'\n*** Begin Patch\n{change}\n*** End Patch\nEND")


class Gemini:
    name = "gemini"
    package = "@google/gemini-cli"
    protocol = "generate-content"
    transcripts = ".gemini/tmp/*/chats/session-*.jsonl"
    variables = {"GEMINI_API_KEY": "unused", "GOOGLE_GEMINI_BASE_URL": MODEL_URL}
    home_files = {
        ".gemini/trustedFolders.json": json.dumps({PROJECT: "TRUST_FOLDER"}),
        ".gemini/settings.json": json.dumps(
            {
                "security": {"auth": {"selectedType": "gemini-api-key"}},
                "model": {"name": "gemini-2.5-flash"},
                "tools": {"useRipgrep": False},
                "privacy": {"usageStatisticsEnabled": False},
                "general": {"enableAutoUpdateNotification": False, "enableAutoUpdate": False},
            }
        ),
    }

    def command(self, prompt):
        return ["node", f"{MODULES}/{self.package}/bundle/gemini.js", "--yolo", "--prompt", prompt]

    def shell(self, line):
        return Call("run_shell_command", {"command": line})

    def write(self, path, line):
        return Call("write_file", {"file_path": path, "content": f"{line}\n"})

    def edit(self, path, old, new):
        change = {"instruction": "Reword", "old_string": old, "new_string": new}
        return Call("replace", {"file_path": path, **change})

    def mcp(self, tool, arguments):
        return Call(f"mcp_instinct_{tool}", arguments)


class OpenCode:
    name = "opencode"
    package = "opencode-ai"
    protocol = "messages"
    # Its conversations are in a database, which `instinct` does not read.
    transcripts = None
    variables = {
        "OPENCODE_DISABLE_AUTOUPDATE": "1",
        "OPENCODE_DISABLE_DEFAULT_PLUGINS": "1",
        "OPENCODE_DISABLE_LSP_DOWNLOAD": "1",
        "OPENCODE_DISABLE_MODELS_FETCH": "1",
        # It tries to install a package for plugins as it starts, and must give up at once.
        "npm_config_offline": "true",
        "npm_config_registry": MODEL_URL,
    }
    home_files = {
        ".config/opencode/opencode.json": json.dumps(
            {
                "provider": {
                    "anthropic": {
                        "models": {"scripted": {}},
                        "options": {"apiKey": "unused", "baseURL": f"{MODEL_URL}/v1"},
                    }
                },
                "model": "anthropic/scripted",
                "permission": "allow",
                "share": "disabled",
            }
        )
    }

    def command(self, prompt):
        return [f"{MODULES}/opencode-linux-x64/bin/opencode", "run", prompt]

    def shell(self, line):
        return Call("bash", {"command": line, "description": "Run"})

    def write(self, path, line):
        return Call("write", {"filePath": f"{PROJECT}/{path}", "content": f"{line}\n"})

    def edit(self, path, old, new):
        return Call("edit", {"filePath": f"{PROJECT}/{path}", "oldString": old, "newString": new})

    def mcp(self, tool, arguments):
        return Call(f"instinct_{tool}", arguments)


HOSTS = {host.name: host for host in [Claude(), Codex(), Gemini(), OpenCode()]}
