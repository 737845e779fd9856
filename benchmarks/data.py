"""Where the public data sets are."""

import os
from pathlib import Path

DATA = Path(os.environ.get("PALAVER_DATA", Path(__file__).parents[2] / "shared" / "data"))
