"""Lists and calls every tool with the official client: mcp_client.py INSTINCT MODE VERSION."""

import asyncio
import json
import os
import sys

from jsonschema import Draft202012Validator
from mcp import Client, StdioServerParameters

SOLUTION = {
    "kind": "solution",
    "title": "Builds hang on the lock",
    "problem_type": "build_error",
    "problem": "Two builds wait for each other.",
    "symptoms": "No output",
    "solution": "Give each its own target folder.",
}

# Each call, and something that its answer must hold.
CALLS = [
    ("observe", {"text": "Seal handler classes", "category": "Code Style"}, "cdb7acf9"),
    ("evidence", {"op": "confirm", "ref": "cdb7acf9", "session": "later"}, '"confidence":0.5'),
    ("correct", {"rule": "Use pnpm over npm"}, "MEMORY.md"),
    ("guard", {"mode": "add", "ref": "Use pnpm over npm", "command": "npm install"}, "npm install"),
    ("guard", {"mode": "test", "command": "npm install"}, '"level":"pause"'),
    ("record", {"kind": "Gotcha", "title": "The cache ignores case"}, '"kind":"discovery"'),
    ("record", SOLUTION, "docs/solutions/build-errors/"),
    ("memory", {"mode": "add", "content": "Return early", "type": "preference"}, "Return early"),
    ("memory", {"mode": "search", "query": "hanging build"}, "Builds hang on the lock"),
    ("debrief", {"commands": [{"op": "observe", "text": "Pin the toolchain"}]}, "1 new"),
    ("context", {"for": "add a package"}, "Use pnpm over npm"),
    ("status", {}, "Pin the toolchain"),
]


async def main(instinct, mode, version):
    server = StdioServerParameters(command=instinct, args=["mcp"], env=dict(os.environ))
    async with Client(server, mode=mode, read_timeout_seconds=60) as client:
        assert client.protocol_version == version, client.protocol_version
        assert client.server_info.name == "instinct"
        assert "`correct`" in client.instructions

        schemas = {tool.name: tool.input_schema for tool in (await client.list_tools()).tools}
        assert set(schemas) == {name for name, _, _ in CALLS}, list(schemas)

        refused = await client.call_tool("evidence", {"op": "confirm", "ref": "nothing"})
        assert refused.is_error and refused.structured_content["error"]["code"] == "not-found"

        for name, arguments, expected in CALLS:
            Draft202012Validator.check_schema(schemas[name])
            Draft202012Validator(schemas[name]).validate(arguments)
            assert set(arguments) <= set(schemas[name]["properties"]), name
            result = await client.call_tool(name, arguments)
            text, structured = result.content[0].text, result.structured_content
            assert not result.is_error and expected in text, (name, text)
            if name == "context":
                assert structured["text"] == text
            else:
                assert structured == json.loads(text), name


asyncio.run(main(*sys.argv[1:]))
