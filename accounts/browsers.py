"""A device's name for people, from what its browser says of itself."""

from django.http import HttpRequest

# The first that matches wins: most browsers also claim to be their ancestors.
SYSTEMS = {
    "Tizen": "Samsung TV",
    "Web0S": "LG TV",
    "CrKey": "Chromecast",
    "; AFT": "Fire TV",
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "Chromebook",
    "Windows": "Windows",
    "Macintosh": "Mac/iPad",  # an iPad's Safari calls itself a Mac
    "Linux": "Linux",
}
BROWSERS = {
    "Edg": "Edge",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "CriOS": "Chrome",
    "Chrome": "Chrome",
    "Safari": "Safari",
}


def describe(request: HttpRequest) -> str:
    agent = request.headers.get("User-Agent", "")
    found = (next((name for mark, name in known.items() if mark in agent), "") for known in (SYSTEMS, BROWSERS))
    return " · ".join(filter(None, found))
