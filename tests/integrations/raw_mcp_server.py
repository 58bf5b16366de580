"""An MCP server without the SDK, which would not send tools that break the protocol.

The arguments are its tools as JSON, and a port if it is to use HTTP in place of its standard streams.
"""

import json
import os
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

TOOLS = json.loads(sys.argv[1])
SESSION = str(os.getpid())


def answer(request):
    match request["method"]:
        case "initialize":
            identity = {"name": "raw", "version": "1"}
            result = {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}, "serverInfo": identity}
        case "tools/list":
            result = {"tools": TOOLS}
        case "tools/call" if request["params"]["name"] == "die":
            os._exit(1)
        case "tools/call":
            result = {"content": [{"type": "text", "text": request["params"]["name"]}]}
        case _:
            return json.dumps({"jsonrpc": "2.0", "id": request["id"], "error": {"code": -32601, "message": "unknown"}})
    return json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": result})


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.headers.get("Mcp-Session-Id", SESSION) != SESSION:
            self.reply(404, "")
        elif "id" not in request:
            self.reply(202, "")
        elif request.get("params", {}).get("name") != "hang_up":
            self.reply(200, answer(request))

    def do_GET(self):
        self.reply(405, "")

    do_DELETE = do_GET

    def reply(self, status, body):
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Mcp-Session-Id", SESSION)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *details):
        pass


if len(sys.argv) > 2:
    server = ThreadingHTTPServer(("127.0.0.1", int(sys.argv[2])), Handler)
    print("ready", flush=True)
    server.serve_forever()
for line in sys.stdin:
    if "id" in (message := json.loads(line)):
        print(answer(message), flush=True)
