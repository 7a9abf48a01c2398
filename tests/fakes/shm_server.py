"""A server that cannot start in the sandbox, and says why on stdout."""

import ctypes
import os
import sys

LIBC = ctypes.CDLL(None, use_errno=True)

# No segment can have the size 0, so none is left behind outside the sandbox.
LIBC.shmget(0, 0, 0)
print("no scoreboard:", os.strerror(ctypes.get_errno()))
sys.exit(1)
