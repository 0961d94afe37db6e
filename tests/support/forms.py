"""Forms as they are rendered: what a browser would send, so that a test cannot post what no page offers."""

from dataclasses import dataclass
from urllib.parse import urlencode, urljoin

from bs4 import BeautifulSoup, Tag


@dataclass
class RenderedForm:
    action: str
    method: str
    fields: dict

    def send(self, client, *, follow=False, headers=None, **typed):
        """A typed value replaces the field's own, and None unticks it."""
        data = {name: value for name, value in (self.fields | typed).items() if value is not None}
        if self.method == "post" and not any(hasattr(value, "read") for value in data.values()):
            body, content_type = urlencode(data, doseq=True), "application/x-www-form-urlencoded"
            return client.post(self.action, body, content_type, follow=follow, headers=headers)
        return getattr(client, self.method)(self.action, data, follow=follow, headers=headers)


def soup_of(page):
    return BeautifulSoup(page.content, "html.parser")


def text_of(page):
    """What a person reads on the page."""
    return " ".join(soup_of(page).get_text(" ").split())


def forms_on(page):
    """Each form on the page, once for each of its buttons, with what that button says."""
    soup = soup_of(page)
    for form in soup.select("form:not([method=dialog])"):
        controls = [control for control in soup.select("input, select, textarea, button") if _form_of(control) is form]
        fields = {}
        for control in controls:
            if control.get("name") and not _is_disabled(control) and (values := _values(control)):
                fields.setdefault(control["name"], []).extend(values)
        for button in (control for control in controls if _is_submit(control) and not _is_disabled(control)):
            label = " ".join([*button.stripped_strings, button.get("aria-label", "")]).strip() or button.get(
                "value", ""
            )
            action = urljoin(page.wsgi_request.get_full_path(), button.get("formaction", form.get("action", "")))
            pressed = {button["name"]: [button.get("value", "")]} if button.get("name") else {}
            yield label, RenderedForm(action, form.get("method", "get").lower(), fields | pressed)


def form_on(page, button):
    """The form that the button with these words sends: the first that says just that, or else holds them."""
    offered = list(forms_on(page))
    found = [form for label, form in offered if label == button] or [form for label, form in offered if button in label]
    assert found, f"No button says {button!r}. These do exist: {[label for label, _ in offered]}"
    return found[0]


def submit(client, page, button, /, *, follow=False, **typed):
    """Fill in the page (a response, or a path to open) and press the button."""
    page = client.get(page, follow=True) if isinstance(page, str) else page
    form = form_on(page, button)
    offered = {control.get("name") for control in soup_of(page).select("input, select, textarea")}
    assert set(typed) <= offered, f"The page has no field called {set(typed) - offered}"
    return form.send(client, follow=follow, **typed)


def _form_of(control: Tag):
    if control.has_attr("form"):
        return list(control.parents)[-1].find("form", id=control["form"])
    return control.find_parent("form")


def _is_disabled(control):
    return control.has_attr("disabled") or control.find_parent("fieldset", disabled=True) is not None


def _is_submit(control):
    return control.get("type", "submit" if control.name == "button" else "") == "submit"


def _values(control):
    kind = control.get("type")
    if control.name == "button" or kind in ("submit", "button", "file"):
        return []
    if control.name == "textarea":
        return [control.get_text().removeprefix("\n")]
    if control.name == "select":
        chosen = control.select("option[selected]") or ([] if control.has_attr("multiple") else control("option")[:1])
        return [option.get("value", option.get_text()) for option in chosen]
    if kind in ("checkbox", "radio"):
        return [control.get("value", "on")] if control.has_attr("checked") else []
    return [control.get("value", "")]
