def test_a_browser_loads_the_hashed_scripts_and_what_they_import(open_page):
    page = open_page(path="/healthz")
    assert page.evaluate("import('/static/js/socket.js').then(module => typeof module.Socket)") == "function"
    assert page.evaluate("import('/static/js/live.js').then(() => true)")
