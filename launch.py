"""The `fitscope` command: Streamlit on this package's app, with any flags passed on."""

import os
import sys
from pathlib import Path

from streamlit.web import cli


def main() -> None:
    # Left alone, Streamlit listens on every interface. A flag still wins over the environment.
    os.environ.setdefault("STREAMLIT_SERVER_ADDRESS", "127.0.0.1")
    cli.main(["run", str(Path(__file__).with_name("app.py")), *sys.argv[1:]], prog_name="fitscope")


if __name__ == "__main__":
    main()
