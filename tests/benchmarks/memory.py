"""The most memory that a real process holds, on loopback. It needs `os.wait4`, which Windows lacks."""

import os
import subprocess
import sys
from tempfile import TemporaryDirectory

TABLE = ["host", "chicken", "--roles", "all", "--players", "20", "--bots", "19"]
LOOPBACK = ["--interface", "127.0.0.1", "--auto"]


def main():
    if not hasattr(os, "wait4"):
        return
    with TemporaryDirectory() as home:
        command = [sys.executable, "-m", "lanfox", *TABLE, *LOOPBACK]
        node = subprocess.Popen(command, env={**os.environ, "LANFOX_HOME": home}, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(node.pid, 0)
    assert status == 0
    megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    print(f"A node that plays all 20 seats of a game with every role peaks at {megabytes:.0f} MB.")
