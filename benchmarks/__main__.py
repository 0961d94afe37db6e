"""Runs every benchmark, one after the other."""

import pkgutil
import subprocess
import sys
from pathlib import Path

FOLDER = Path(__file__).parent


def is_benchmark(module: pkgutil.ModuleInfo) -> bool:
    if module.ispkg:
        return (FOLDER / module.name / "__main__.py").exists()
    return module.name != "__main__" and '__name__ == "__main__"' in (FOLDER / f"{module.name}.py").read_text()


if __name__ == "__main__":
    failed = []
    for module in filter(is_benchmark, pkgutil.iter_modules([str(FOLDER)])):
        print(f"\n== python -m benchmarks.{module.name}", flush=True)
        if subprocess.call([sys.executable, "-m", f"benchmarks.{module.name}"]):
            failed.append(module.name)
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
