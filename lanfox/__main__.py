import sys

from lanfox.cli import main

sys.exit(main())
