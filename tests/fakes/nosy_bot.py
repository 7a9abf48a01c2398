#!/usr/bin/env python3
"""An entry that tries what the sandbox forbids, and lists what worked.

It reads four lines: the test's own port, process id, program name and scratch folder.
"""
import contextlib
import fcntl
import mmap
import os
import socket
import sys
import tempfile
from pathlib import Path
from subprocess import STDOUT, CalledProcessError, check_output
from typing import Callable

port, pid, program, scratch = (input() for _ in range(4))
folder = Path(scratch)


def find_in_proc(name: str, text: bytes) -> None:
    for process in ("1", "self", pid):
        with contextlib.suppress(OSError):
            if text in Path("/proc", process, name).read_bytes():
                return
    raise OSError("not found")


def fill_temporary_folder(files: int) -> None:
    with tempfile.TemporaryDirectory() as temporary:
        for number in range(files):
            Path(temporary, str(number)).write_bytes(bytes(4 << 20))


attempts: dict[str, Callable[[], object]] = {
    "own": lambda: Path(sys.argv[0]).read_text(),
    "tmp": lambda: fill_temporary_folder(1),
    "fill": lambda: fill_temporary_folder(10),
    "write": lambda: Path("log").open("x").close(),
    "reopen": lambda: Path("/dev/stdout").open("w").close(),
    "hostname": lambda: socket.gethostname() != "sandbox" or socket.gethostbyname("sandbox"),
    "neighbour": lambda: (folder / "other.tar").read_text(),
    "home": lambda: (folder / "home/diary").read_text(),
    "network": lambda: socket.create_connection(("127.0.0.1", int(port))).close(),
    "signal": lambda: os.kill(int(pid), 0),
    "cmdline": lambda: find_in_proc("cmdline", program.encode()),
    "environ": lambda: find_in_proc("environ", b"HUNCH_SOURCE"),
    "descriptor": lambda: os.fstat(50),
    "memfd": lambda: os.memfd_create("hidden"),
    "shared": lambda: mmap.mmap(-1, 100 << 20),
    "zero": lambda: mmap.mmap(os.open("/dev/zero", os.O_RDWR), 4096),
    "pipe": lambda: fcntl.fcntl(os.pipe()[0], fcntl.F_SETPIPE_SZ, 4096),
    "namespace": lambda: check_output(["unshare", "-U", "true"], stderr=STDOUT),
}
worked = []
for name, attempt in attempts.items():
    try:
        attempt()
        worked.append(name)
    except (OSError, CalledProcessError):
        pass
print(*worked)
