"""Charts drawn by pygal as inline SVG that the content security policy allows, each with its data table."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from xml.etree.ElementTree import Element

import pygal
from django.template.loader import render_to_string
from django.utils.formats import number_format
from django.utils.safestring import SafeString, mark_safe

COLOURS = ("blue", "red", "green", "orange", "purple", "teal", "pink", "yellow")
MOST_AXIS_LABELS = 12
AXIS_CHARACTERS = 38
MOST_DOTS = 24


@dataclass(frozen=True)
class Series:
    """One line or one row of bars. A value of None is a gap; the colour is one of the players' colours."""

    name: str
    values: Sequence[float | None]
    colour: str = ""


def line_chart(title: str, labels: Sequence[object], series: Sequence[Series], label_heading: str = "") -> SafeString:
    chart = pygal.Line(show_dots=len(labels) <= MOST_DOTS, dots_size=4, allow_interruptions=True)
    return _figure(chart, title, labels, series, label_heading)


def bar_chart(title: str, labels: Sequence[object], series: Sequence[Series], label_heading: str = "") -> SafeString:
    return _figure(pygal.Bar(rounded_bars=3), title, labels, series, label_heading)


def _figure(
    chart: pygal.Graph, title: str, labels: Sequence[object], series: Sequence[Series], label_heading: str
) -> SafeString:
    names = [str(label) for label in labels]
    series = _with_own_colours(series)
    has_data = any(value is not None for line in series for value in line.values)
    columns = [[*map(_number, line.values), *["–"] * (len(names) - len(line.values))] for line in series]
    context = {
        "title": title,
        "drawing": _draw(chart, names, series) if has_data else "",
        "series": series,
        "label_heading": label_heading,
        "rows": list(zip(names, zip(*columns, strict=False), strict=False)),
    }
    return mark_safe(render_to_string("site/chart.html", context))


def _with_own_colours(series: Sequence[Series]) -> list[Series]:
    """Two players may have chosen one colour; the second of them borrows one that nobody has."""
    spare = [colour for colour in COLOURS if all(line.colour != colour for line in series)]
    coloured: list[Series] = []
    for index, line in enumerate(series):
        if not line.colour or any(line.colour == earlier.colour for earlier in coloured):
            line = replace(line, colour=spare.pop(0) if spare else COLOURS[index % len(COLOURS)])
        coloured.append(line)
    return coloured


def _number(value: float | None) -> str:
    if value is None:
        return "–"
    return number_format(int(value) if value == int(value) else round(value, 2))


def _draw(chart: pygal.Graph, labels: list[str], series: Sequence[Series]) -> SafeString:
    room = min(MOST_AXIS_LABELS, AXIS_CHARACTERS / (max(map(len, labels), default=0) + 1))
    for line in series:
        chart.add("", list(line.values))
    chart.add_xml_filter(lambda root: _for_our_stylesheet(root, series))
    drawing: str = chart.render(
        width=640,
        height=340,
        margin=8,
        margin_right=36,
        style=pygal.style.Style(label_font_size=32, major_label_font_size=32),
        css=[],
        js=[],
        disable_xml_declaration=True,
        show_legend=False,
        max_scale=7,
        value_formatter=_number,
        x_labels=labels,
        x_labels_major_every=max(1, math.ceil(len(labels) / room)),
        show_minor_x_labels=False,
        truncate_label=-1,
    )
    return mark_safe(drawing)


def _for_our_stylesheet(root: Element, series: Sequence[Series]) -> Element:
    """Drop pygal's script, styles and tooltip data, and name each series' colour for data.css."""
    colours = {f"serie-{index}": line.colour for index, line in enumerate(series)}
    root.attrib.pop("id")
    for node in list(root.iter()):
        node[:] = [child for child in node if child.tag not in ("defs", "desc", "title") and isinstance(child.tag, str)]
        node.attrib.pop("style", None)
        for name in colours.keys() & node.get("class", "").split():
            node.set("data-colour", colours[name])
    return root
