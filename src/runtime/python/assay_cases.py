"""What the drivers of pytest and unittest share: the choice of cases, the log, and a fork server.

frameworks/case_log.h gives the formats, and runtime/protocol.h the server's messages.
"""

from __future__ import annotations

import contextlib
import ctypes
import gc
import os
import signal
import struct
import sys
import threading
from typing import NoReturn

_READY = 0x41535359
_exit_as_c_does = ctypes.CDLL(None).exit

# Taken out, so that a test program which this one starts is not asked the same.
_choice_path = os.environ.pop("ASSAY_CASES", "")
_channel = int(os.environ.pop("ASSAY_FORK_SERVER", "-1"))
if _channel >= 0:
    os.set_inheritable(_channel, False)

stops_at_failure = os.environ.pop("ASSAY_FAIL_FAST", "") == "1"
is_asked = _choice_path != ""


def _give_up() -> NoReturn:
    """assay then starts the program in the usual way."""
    os.kill(os.getpid(), signal.SIGKILL)
    raise AssertionError


def _receive(size: int) -> bytes:
    received = b""
    while len(received) < size:
        received += os.read(_channel, size - len(received)) or _give_up()
    return received


def _file_offsets() -> dict[int, int]:
    offsets = {}
    for descriptor in map(int, os.listdir("/proc/self/fd")):
        with contextlib.suppress(OSError):  # A pipe has none.
            offsets[descriptor] = os.lseek(descriptor, 0, os.SEEK_CUR)
    return offsets


def _serve() -> None:
    """Returns only in a child."""
    if threading.active_count() > 1:
        _give_up()
    sys.stdout.flush()
    sys.stderr.flush()
    offsets = _file_offsets()
    gc.freeze()  # Or each child's collector would make its own copy of every page.
    os.write(_channel, struct.pack("iI", _READY, 0))
    while _receive(*struct.unpack("I", _receive(4))).startswith(b"r"):
        for descriptor, offset in offsets.items():  # The last child may have moved it.
            os.lseek(descriptor, offset, os.SEEK_SET)
        child = os.fork()
        if child == 0:
            os.setpgid(0, 0)
            os.write(_channel, struct.pack("i", os.getpid()))
            os.close(_channel)
            return
        _, status, usage = os.wait4(child, 0)
        os.write(_channel, struct.pack("ii", status, usage.ru_maxrss))
    _give_up()


class Run:
    """Made once the tests are imported. In a fork server, each run goes on from here."""

    def __init__(self) -> None:
        self._is_forked = _channel >= 0
        if self._is_forked:
            _serve()
        with open(_choice_path, "rb") as file:
            mode, log_path, *names = file.read().split(b"\0")
        self.only_lists = mode == b"list"
        self.chosen = {os.fsdecode(name) for name in names} if mode == b"some" else None
        self._log = os.open(log_path, os.O_WRONLY | os.O_CREAT | os.O_APPEND)
        self._has_failed = False

    def log(self, event: str, name: str = "", message: str = "") -> None:
        self._has_failed = self._has_failed or event == "failed"
        fields = (field.replace("\0", "") + "\0" for field in (event, name, message))
        os.write(self._log, "".join(fields).encode(errors="replace"))

    def end(self, is_sound: bool) -> None:
        """To take the interpreter down costs more than a few cases. A whole run still does."""
        self.log("ended")
        if self._is_forked and (self.chosen is not None or self._has_failed):
            sys.stdout.flush()
            sys.stderr.flush()
            _exit_as_c_does(0 if is_sound else 1)
