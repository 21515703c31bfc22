"""A network namespace for local workers.

TensorFlow's workers listen on every interface, with no authentication and no setting to change
that. In a namespace of their own, the only interface is a loopback that no other process has.
"""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from cqa_models.errors import CqaError

# It brings the loopback up (SIOCSIFFLAGS, IFF_UP), and keeps the namespace until its input ends.
_HOLDER = """
import fcntl, socket, struct, sys
fcntl.ioctl(socket.socket(), 0x8914, struct.pack("16sH22x", b"lo", 1))
print(flush=True)
sys.stdin.read()
"""


@contextmanager
def private_network() -> Iterator[list[str]]:
    """Gives the words to put before a command, so that it runs in the namespace."""
    if not (shutil.which("unshare") and shutil.which("nsenter")):
        raise _refusal("it needs Linux, with unshare and nsenter")
    command = ["unshare", "--net", "--map-root-user", sys.executable, "-Ic", _HOLDER]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, text=True) as holder:
        assert holder.stdout and holder.stderr
        if not holder.stdout.readline():
            raise _refusal(holder.stderr.read().strip().rpartition("\n")[2])
        yield ["nsenter", f"--target={holder.pid}", "--user", "--net", "--preserve-credentials"]


def _refusal(cause: str) -> CqaError:
    return CqaError(
        "training workers would be open to the network, as this system gives them no namespace "
        f"of their own ({cause}): leave out --workers, or name a cluster in TF_CONFIG"
    )
