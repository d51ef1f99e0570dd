"""Runs inside the sandbox: serves a scripted model on loopback while one host talks to it.

usage: model.py PLAN HEARD

PLAN is a JSON file with the `protocol`, the `port`, the host's `command` and the `calls` to make,
one a turn. HEARD gets a JSON list with the request of each turn.
"""

import json
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

LAST_WORD = "Finished."
PATIENCE_IN_SECONDS = 300


def messages(turn, call):
    """Anthropic's stream for a turn that makes `call`, or without one ends the conversation."""
    tokens = {"input_tokens": 10, "output_tokens": 10}
    message = {"id": f"msg_{turn}", "type": "message", "role": "assistant", "model": "scripted"}
    yield {"type": "message_start", "message": {**message, "content": [], "usage": tokens}}
    if call:
        opening = {"type": "tool_use", "id": f"toolu_{turn}", "name": call["tool"], "input": {}}
        rest = {"type": "input_json_delta", "partial_json": json.dumps(call["input"])}
        reason = "tool_use"
    else:
        opening = {"type": "text", "text": ""}
        rest = {"type": "text_delta", "text": LAST_WORD}
        reason = "end_turn"
    yield {"type": "content_block_start", "index": 0, "content_block": opening}
    yield {"type": "content_block_delta", "index": 0, "delta": rest}
    yield {"type": "content_block_stop", "index": 0}
    yield {"type": "message_delta", "delta": {"stop_reason": reason}, "usage": tokens}
    yield {"type": "message_stop"}


def responses(turn, call):
    """The same in OpenAI's protocol."""
    if call:
        item = {"type": "function_call", "call_id": f"call_{turn}", "name": call["tool"]}
        item["arguments"] = json.dumps(call["input"])
        if call["namespace"]:
            item["namespace"] = call["namespace"]
    else:
        item = {"type": "message", "id": f"msg_{turn}", "role": "assistant"}
        item["content"] = [{"type": "output_text", "text": LAST_WORD}]
    response = {"id": f"resp_{turn}"}
    yield {"type": "response.created", "response": response}
    yield {"type": "response.output_item.done", "item": item}
    yield {"type": "response.completed", "response": response}


def generate_content(_turn, call):
    """The same in Google's protocol."""
    part = {"text": LAST_WORD}
    if call:
        part = {"functionCall": {"name": call["tool"], "args": call["input"]}}
    yield {"candidates": [{"finishReason": "STOP", "content": {"role": "model", "parts": [part]}}]}


PROTOCOLS = {"messages": messages, "responses": responses, "generate-content": generate_content}


class Model(ThreadingHTTPServer):
    def __init__(self, plan):
        super().__init__(("127.0.0.1", plan["port"]), Exchange)
        self.protocol = PROTOCOLS[plan["protocol"]]
        self.calls = iter(plan["calls"])
        self.heard = []

    def events(self, request):
        # A request that offers no tool is the host's own errand, such as finding a title.
        if not request.get("tools"):
            return self.protocol("aside", None)
        self.heard.append(request)
        return self.protocol(len(self.heard), next(self.calls, None))


class Exchange(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if not request.get("stream") and "streamGenerateContent" not in self.path:
            # Such as counting tokens, which each host can do without.
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for event in self.server.events(request):
            if "type" in event:
                self.wfile.write(f"event: {event['type']}\n".encode())
            self.wfile.write(f"data: {json.dumps(event)}\n\n".encode())

    def do_GET(self):
        self.send_error(404)


def main():
    plan_file, heard_file = map(Path, sys.argv[1:])
    plan = json.loads(plan_file.read_text())
    model = Model(plan)
    threading.Thread(target=model.serve_forever, daemon=True).start()
    try:
        return subprocess.run(plan["command"], timeout=PATIENCE_IN_SECONDS).returncode
    finally:
        heard_file.write_text(json.dumps(model.heard, indent=1))


if __name__ == "__main__":
    sys.exit(main())
