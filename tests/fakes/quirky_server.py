"""quirky_server.py QUIRK...: threaded_server.py, started as people's own servers are. Each quirk is
harmless at home, so none may cost a mark."""

import os
import runpy
import socket
import socketserver
import sys
import threading
import time

QUIRKS = sys.argv[1:]


class QuirkyServer(socketserver.ThreadingTCPServer):
    address_family = socket.AF_INET6 if "ipv6" in QUIRKS else socket.AF_INET
    request_queue_size = 1 if "backlog" in QUIRKS else 128

    def server_bind(self) -> None:
        host = "::1" if "ipv6" in QUIRKS else "127.0.0.1"
        if "hostname" in QUIRKS:
            host = socket.gethostbyname(socket.gethostname())
        self.socket.bind((host, int(os.environ["PORT"])))

    def verify_request(self, request: object, client_address: object) -> bool:
        if "logs" in QUIRKS:
            with open("server.log", "a") as log:
                print(client_address, file=log)
        if "backlog" in QUIRKS:
            time.sleep(0.02)
        return True

    def serve_forever(self, poll_interval: float = 0.5) -> None:
        if "daemon" in QUIRKS:
            if os.fork():
                os._exit(0)
            os.setsid()
        if "stdin" in QUIRKS:
            threading.Thread(target=super().serve_forever, daemon=True).start()
            sys.stdin.readline()
            os._exit(0)
        super().serve_forever()


if "slow" in QUIRKS:
    time.sleep(1)
if "logs" in QUIRKS:
    for stream in sys.stdout, sys.stderr:
        print("starting up\n" * 20000, file=stream, flush=True)
setattr(socketserver, "ThreadingTCPServer", QuirkyServer)
runpy.run_path(os.path.join(os.path.dirname(__file__), "threaded_server.py"), run_name="__main__")
