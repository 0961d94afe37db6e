"""Every route of the site, read from its URL configuration."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from django.urls import URLResolver

from config import urls

ARGUMENT = re.compile(r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>")


@dataclass(frozen=True)
class Route:
    name: str  # with its namespace; one without a name goes by its pattern
    pattern: str
    view: Callable

    @property
    def arguments(self):
        return [match[1] or match[2] for match in ARGUMENT.finditer(self.pattern)]

    @property
    def section(self):
        return match[1] if (match := re.match(r"(\w+)[:/]", self.name)) else "home"

    def path(self, values):
        return "/" + ARGUMENT.sub(lambda match: str(values[match[1] or match[2]]), self.pattern)


def walk(patterns, prefix="", namespace=""):
    for entry in patterns:
        pattern = prefix + str(entry.pattern).removeprefix("^").removesuffix("$")
        if isinstance(entry, URLResolver):
            yield from walk(
                entry.url_patterns, pattern, f"{namespace}{entry.namespace}:" if entry.namespace else namespace
            )
        else:
            yield Route(namespace + entry.name if entry.name else pattern, pattern, entry.callback)


PAGES = list(walk(urls.urlpatterns))
SOCKETS = list(walk(urls.socket_urlpatterns))
