"""The entry point of `python -m lantable_client` and of the standalone app."""

import sys
from multiprocessing import freeze_support

from lantable_client.cli import main

if __name__ == "__main__":
    # In the standalone app, a worker process is this same program started again.
    freeze_support()
    sys.exit(main())
