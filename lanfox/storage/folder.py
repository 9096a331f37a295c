"""The data folder: identities, journals and transcripts."""

import os
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    chosen = os.environ.get("LANFOX_HOME")
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("lanfox", appauthor=False)
