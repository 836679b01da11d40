"""`python -m game` is the same as `recreo`."""

import sys

from game.cli.main import main

sys.exit(main())
