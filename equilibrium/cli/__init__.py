"""Arguments, progress and printing. No game logic."""

import os

# NumPy reads this when it is imported. Its idle threads would otherwise spin beside ours.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
