import json

from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from benchmarks.harness.server import wait_until
from games.alerts.models import Choices, Delivery, Look, Subscription
from games.alerts.sending import CLAIM
from games.rules.athlete.moves import End
from games.tables.services.moves import make_move
from tests.support.pages import assert_accessible, assert_no_sideways_scroll
from tests.support.tables import athlete_table

AS_SAFARI_ON_AN_IPHONE = "delete window.PushManager; navigator.standalone = false"
# The headless browser has no screen for notifications, so the worker's are noted instead.
NOTE_WHAT_IS_SHOWN = """() => {
    self.shown = new Promise(note => {
        registration.showNotification = async (title, more) => note({ title, ...more });
    });
}"""
TAP_IT = """data => new Promise(opened => {
    clients.openWindow = async path => opened(path);
    const tap = { notification: { data, close() {} }, waitUntil() {} };
    dispatchEvent(Object.assign(new Event("notificationclick"), tap));
})"""


def test_from_turning_alerts_on_to_signing_out(berg, server_post, open_page):
    post, alerts = server_post, reverse("alerts:mine")
    kari = open_page(berg.adult, timezone_id="America/Lima")
    phone = post.subscribe(kari)
    assert Choices.objects.get().time_zone == "America/Lima"
    kari.get_by_role("button", name="Save and send a test").click()
    expect(kari.get_by_text("The push service took the alert")).to_be_visible()
    assert phone.titles == ["This is a test"]
    assert_accessible(kari)
    assert_no_sideways_scroll(kari)

    # Her turn is held back while she is at the table, but not once the tab is only left open.
    table = athlete_table([berg.grandma, berg.adult], "R4|R1")
    kari.clock.install()
    kari.goto(table.get_absolute_url())
    wait_until(Look.objects.exists, "her tab's report")
    make_move(table.pk, 0, [End(0)])
    moved = Delivery.objects.exclude(due=wait_until(Delivery.objects.first, "the alert").due)
    wait_until(lambda: moved.filter(due__lt=timezone.now() + CLAIM / 2).exists(), "it to be put off")
    assert len(phone.messages) == 1
    kari.clock.fast_forward("02:00")
    post.wait_for(lambda: len(phone.messages) == 2)

    kari.goto(alerts)
    [worker] = kari.context.service_workers
    worker.evaluate(NOTE_WHAT_IS_SHOWN)
    worker.evaluate("data => void dispatchEvent(new PushEvent('push', { data }))", json.dumps(phone.messages[1]))
    shown = worker.evaluate("shown")
    assert (shown["title"], worker.evaluate(TAP_IT, shown["data"])) == ("It is your turn", table.get_absolute_url())

    post.choose_mail(berg.grandma)
    make_move(table.pk, 1, [End(1)])
    post.wait_for(lambda: post.mail.mails)
    iphone = open_page(has_touch=True)
    iphone.goto(post.mail.mails[0].get_content().split()[-1])
    iphone.get_by_role("button", name="Stop the e-mails").click()
    expect(iphone.get_by_role("heading", name="The e-mails are stopped")).to_be_visible()

    iphone = open_page(berg.grandma, has_touch=True, timezone_id="Asia/Tokyo")
    iphone.add_init_script(AS_SAFARI_ON_AN_IPHONE)
    iphone.goto(alerts)
    expect(iphone.get_by_text("Add to Home Screen")).to_be_visible()
    expect(iphone.get_by_label("No e-mail")).to_be_checked()
    iphone.get_by_text("Quiet hours", exact=True).click()
    expect(iphone.get_by_label("Time zone")).to_have_value("Asia/Tokyo")
    iphone.get_by_label("Quiet from").fill("22:00")
    iphone.get_by_role("button", name="Save", exact=True).click()
    expect(iphone.get_by_text("Give both times")).to_be_in_viewport()

    with kari.expect_navigation():
        kari.locator(f"form[action='{reverse('accounts:logout')}'] button").dispatch_event("click")
    assert not Subscription.objects.exists()
