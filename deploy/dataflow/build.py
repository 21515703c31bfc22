"""Builds the image with the Python and the Beam that run this: `build.py REGISTRY/cqa`."""

import argparse
import subprocess
import sys
from importlib import metadata
from pathlib import Path

HERE = Path(__file__).resolve().parent


def main() -> int:
    """Gives Docker's exit status."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tag")
    python = f"{sys.version_info.major}.{sys.version_info.minor}"
    command = [
        *("docker", "build", "--platform=linux/amd64", f"--tag={parser.parse_args().tag}"),
        *(f"--build-arg=PYTHON={python}", f"--build-arg=BEAM={metadata.version('apache-beam')}"),
        *(f"--file={HERE / 'Dockerfile'}", str(HERE.parents[1])),
    ]
    return subprocess.run(command).returncode


if __name__ == "__main__":
    sys.exit(main())
