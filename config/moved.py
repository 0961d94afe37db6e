"""Old import paths. A program written against a release finds everything where it then was.

`PATHS` is the whole table: a module or package that moved, or `module:name` for one name that moved or was renamed.
Our own code uses none of the old paths.
"""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

PATHS = {}
_MODULES_WITH_OLD_NAMES = {old.partition(":")[0] for old in PATHS}


def _find_name(module: str, name: str) -> Any:
    if new := PATHS.get(f"{module}:{name}"):
        return resolve_name(new)
    if new := PATHS.get(module):
        return getattr(import_module(new), name)
    raise AttributeError(f"module {module!r} has no attribute {name!r}")


class _OldPaths(MetaPathFinder, Loader):
    """Gives each module in the table a `__getattr__` for what has left it, and stands in for one that is gone."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name not in _MODULES_WITH_OLD_NAMES:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec is None or spec.origin is None:  # an old folder may linger, with nothing but bytecode in it
            return ModuleSpec(name, self, is_package=True)
        spec.loader_state, spec.loader = spec.loader, self
        return spec

    def exec_module(self, module: ModuleType) -> None:
        spec = module.__spec__
        assert spec is not None
        vars(module)["__getattr__"] = partial(_find_name, spec.name)
        if spec.loader_state:
            module.__loader__ = spec.loader = spec.loader_state
            spec.loader_state.exec_module(module)


def keep_old_paths() -> None:
    sys.meta_path.insert(0, _OldPaths())
