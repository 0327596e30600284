"""Play Qwirkle against bots in a browser: `python -m examples.web_table`."""

import argparse
import socket
from contextlib import suppress

import uvicorn

from .server import create_app

parser = argparse.ArgumentParser(prog="python -m examples.web_table", description=__doc__)
parser.add_argument("--port", type=int, default=8000, help="0 takes any free port (default: 8000)")
parser.add_argument("--seed", type=int, help="deal the same game every time")
options = parser.parse_args()

try:
    listener = socket.create_server(("127.0.0.1", options.port))
except (OSError, OverflowError) as error:
    parser.error(f"port {options.port} cannot be used, so choose another with --port: {error}")

print(f"Play at http://127.0.0.1:{listener.getsockname()[1]}/ (Ctrl+C stops it)", flush=True)
with suppress(KeyboardInterrupt):
    uvicorn.Server(uvicorn.Config(create_app(options.seed), log_level="warning")).run([listener])
