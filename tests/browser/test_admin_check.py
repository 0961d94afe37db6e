from playwright.sync_api import expect

from accounts.models import User


def test_the_check_tries_a_socket_from_the_browser(berg, open_page):
    User.objects.filter(pk=berg.adult.user_id).update(is_superuser=True)
    page = open_page(berg.adult, "/admin/")
    page.get_by_role("link", name="Check the site").click()
    socket = page.locator("section", has=page.get_by_role("heading", name="WebSocket"))
    expect(socket).to_contain_text("came back, as moves")

    page.route_web_socket("**/ws/check/", lambda route: route.close())
    page.reload()
    expect(socket).to_contain_text("Needs attention")
