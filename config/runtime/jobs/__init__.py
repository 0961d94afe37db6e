"""Long work that keeps no table waiting. A service is written in `steps`, and a view hands it to `run`."""

from config.runtime.jobs.running import printer, run, watch
from config.runtime.workers import compute, compute_anywhere

__all__ = ["compute", "compute_anywhere", "printer", "run", "watch"]
