from playwright.sync_api import expect

from tests.browser.pages import click_pitch, logged, open_page, press, saved
from tests.support.server import Server, eventually


def test_entries_outlive_a_killed_server_and_a_closed_tab(device, tmp_path):
    with Server(tmp_path) as server:
        match = server.new_match()
        console = open_page(device, server, f"{match.path}/entry")
        press(console, "Kick off")
        saved(console)
        server.kill()
        for across in (0.1, 0.25, 0.4, 0.6):
            click_pitch(console, across, 0.1)
        console.keyboard.press("u")
        press(console, "End half")
        press(console, "Confirm")
        expect(console.locator("#sync")).to_have_text("6 waiting")
        expect(console.locator("#problem")).to_contain_text("no connection")
        console.evaluate("import('/static/js/entry/storage.js').then((storage) => storage.kept())")
        console.close()
        server.start()
        open_page(device, server, f"{match.path}/entry")
        clock = eventually(lambda: (now := match.get()["clock"])["state"] == "ended" and now)
        assert logged(match, "zone") == [(1,), (5,), (9,)]
        assert max(logged(match, "seconds")) <= (clock["seconds"],)


def test_an_entry_whose_answer_is_lost_is_stored_once(device, server, match):
    console = open_page(device, server, f"{match.path}/entry", host="127.0.0.1")
    console.route("**/entries", lambda route: (route.fetch(), route.abort()), times=2)
    click_pitch(console, 0.1, 0.1)
    expect(console.locator("#problem")).to_be_visible()
    saved(console)
    assert logged(match, "zone") == [(1,)]


def test_waiting_entries_travel_to_a_new_address_as_a_file(device, server, match):
    old = open_page(device, server, f"{match.path}/entry")
    old.route("**/entries", lambda route: route.abort())
    press(old, "Kick off")
    click_pitch(old, 0.1, 0.1)
    old.get_by_text("Put something right").click()
    with old.expect_download() as download:
        press(old, "Save to a file")
    new = open_page(device, server, f"{match.path}/entry", host="127.0.0.1")
    new.locator("#load").set_input_files(download.value.path())
    assert eventually(lambda: logged(match, "zone")) == [(1,)]
