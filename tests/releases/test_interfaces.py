"""A program written against a release keeps working: its modules, calls, routes and commands are all still there."""

import inspect
import json
import re
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name

import pytest
from django.core.management import get_commands, load_command_class
from django.urls import is_valid_path

from config import moved
from config.urls import socket_urlpatterns


@pytest.fixture(params=sorted(Path(__file__).with_name("interfaces").glob("*.json")), ids=lambda path: path.stem)
def released(request):
    return json.loads(request.param.read_text())


def still_takes(function, parameters):
    """`parameters` are names, with * before one that is keyword-only and = after one that has a default."""
    signature, names = inspect.signature(function), [parameter.strip("*=") for parameter in parameters]
    positional = [parameter.strip("=") for parameter in parameters if parameter[0] != "*"]
    required = [parameter.strip("*") for parameter in parameters if parameter[-1] != "="]
    try:
        signature.bind(**dict.fromkeys(names))
        signature.bind(**dict.fromkeys(required))
    except TypeError:
        return False
    return list(signature.parameters)[: len(positional)] == positional


@pytest.mark.parametrize(
    ("function", "takes"),
    [
        (lambda a, b=1, new=2, *, c: None, True),
        (lambda a, b, *, c: None, False),
        (lambda a, new=2, b=1, *, c: None, False),
        (lambda a, b=1, *, c, new: None, False),
        (lambda a, b=1, *, renamed=2: None, False),
    ],
)
def test_a_broken_call_is_noticed(function, takes):
    assert still_takes(function, ["a", "b=", "*c"]) is takes


def test_every_module_imports(released):
    # Importing Daphne would install Twisted's reactor in this process.
    for module in released["modules"]:
        if not module.endswith(("serving.server", "serving.guards", "serving.crowding")):
            assert import_module(module).__name__ == module


def test_every_function_and_class_takes_its_old_arguments(released):
    found = {name: resolve_name(name) for name in released["python"]}
    assert [name for name, old in released["python"].items() if old and not still_takes(found[name], old)] == []


def test_every_route_answers(released):
    matches = {path: is_valid_path(path) for path in released["routes"]}
    assert [path for path, match in matches.items() if not match or match.func.__name__ == "catch_all_view"] == []
    assert all(any(route.resolve(path[1:]) for route in socket_urlpatterns) for path in released["sockets"])


def test_every_command_has_its_flags(released):
    for name, flags in released["commands"].items():
        usage = load_command_class(get_commands()[name], name).create_parser("", name).format_help()
        assert set(flags) <= set(re.findall(r"--?[\w-]+", usage)), name


def test_an_old_path_gives_the_very_same_thing():
    from accounts.errors import Refused
    from games.ledger.errors import LedgerError

    from config import live

    assert Refused is LedgerError is resolve_name("config.runtime.refusal:Refused")
    assert live.announce is resolve_name("config.runtime.live:announce")
    for old, new in moved.PATHS.items():
        assert ":" not in old or resolve_name(old) == resolve_name(new), old
    with pytest.raises(ImportError):
        from accounts.errors import Nothing  # noqa: F401
