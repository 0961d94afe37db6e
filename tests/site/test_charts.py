import re

from config.ui.charts import Series, bar_chart, line_chart


def test_a_chart_holds_nothing_that_the_content_security_policy_forbids():
    for draw in (line_chart, bar_chart):
        chart = draw("<script>", ["<script>", "b"], [Series("<script>", [1, 2]), Series("Ola", [None, 3])])
        assert "<svg" in chart
        assert not re.search("<script|<style|style=", chart)


def test_two_players_of_one_colour_get_lines_of_their_own():
    chart = line_chart("Totals", [1], [Series("Ola", [1], "blue"), Series("Åse", [2], "blue")])
    assert re.findall(r'<li data-colour="(\w+)">', chart) == ["blue", "red"]


def test_the_numbers_are_listed_with_their_gaps():
    chart = line_chart("Totals", [1, 2, 3], [Series("Ola", [2.0, None, 1.256]), Series("Åse", [5])])
    assert re.findall(r"<td>([^<]+)</td>", chart) == ["2", "5", "–", "–", "1.26", "–"]


def test_no_numbers_draw_nothing():
    assert "<svg" not in line_chart("Totals", [1], [Series("Ola", [None])])
