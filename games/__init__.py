import config  # noqa: F401 - it keeps the old import paths
