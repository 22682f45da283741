"""The `oddsmith` command."""

import signal
import sys

from . import _native


def main() -> None:
    # The program deals with Ctrl-C itself.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    _native.command(["oddsmith", *sys.argv[1:]])


if __name__ == "__main__":
    main()
