"""Finding the site's pages by following its links."""

import re
from collections import Counter, deque
from html import unescape
from urllib.parse import urljoin, urlsplit

from django.urls import URLResolver, get_resolver, resolve

LINK = re.compile(r'<a\s[^>]*?href="([/?][^"#]*)|hx-get="([/?][^"#]*)')
VISITS_TO_A_ROUTE = 2  # another game or player may link to pages that the first did not


def route_names(patterns=None, prefix=""):
    """The name of every route, with the names of its arguments."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        arguments = list(pattern.pattern.regex.groupindex)
        if isinstance(pattern, URLResolver):
            inner = route_names(pattern.url_patterns, f"{prefix}{pattern.namespace}:" if pattern.namespace else prefix)
            yield from ((name, arguments + more) for name, more in inner)
        elif pattern.name:
            yield prefix + pattern.name, arguments


class Crawler:
    """Keeps one address for each route that shows a whole page, whoever got there first."""

    def __init__(self):
        self.answered = set()  # routes

    def pages(self, requests, starts):
        """The starts, which must be pages, and then a page of each new route that links lead to."""
        queue, visits, seen = deque(starts), Counter(), set(starts)
        while queue:
            url = queue.popleft()
            route = resolve(urlsplit(url).path).view_name
            visits[route] += 1
            if url not in starts and route in self.answered and visits[route] > VISITS_TO_A_ROUTE:
                continue
            response = requests.get(url, max_redirects=0)
            assert response.status in ((200,) if url in starts else (200, 302)), f"{response.status} {url}"
            is_html = response.status == 200 and response.headers["content-type"].startswith("text/html")
            text = response.text() if is_html else ""
            if "<html" in text and (url in starts or route not in self.answered):
                yield url
            if response.status == 200:
                self.answered.add(route)
            links = {urljoin(url, unescape(link or fetched)) for link, fetched in LINK.findall(text)}
            queue.extend(sorted(links - seen))
            seen |= links
