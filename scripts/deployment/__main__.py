import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Podrank needs Python 3.11 or later: add PYTHON=python3.11")

from scripts.deployment.actions import main

sys.exit(main(sys.argv[1:]))
