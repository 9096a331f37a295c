"""Party games for laptops on one Wi-Fi, with no server and no storyteller.

Programs may rely on the `lanfox` command, its JSON lines and `lanfox.__version__`.
Every module of this package is internal, and may change in any release.
"""

__version__ = "0.2.0"
