import random
import time

from playwright.sync_api import expect

from tests.browser.pages import click_pitch, logged, open_page, press, saved
from tests.support.server import Server, eventually

# A read waits for the writes before it.
STORED = "import('/static/js/entry/storage.js').then((storage) => storage.kept()).then(() => {})"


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
        expect(console.locator("#sync")).to_have_text("7 waiting")
        expect(console.locator("#problem")).to_contain_text("no connection")
        console.evaluate(STORED)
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


def test_a_thousand_entries_arrive_once_whatever_happens(device, tmp_path):
    dice, expected = random.Random(0), []

    def log(page, entries):
        """With an undone mistake now and then."""
        for _ in range(entries):
            strip = dice.randrange(6)
            page.keyboard.press(str(strip + 1))
            expected.append((4 * strip + 1,))
            if dice.random() < 0.03:
                page.keyboard.type("nu")

    def flaky(route):
        fate = dice.choice(["lost on the way there", "lost on the way back", "through"])
        if fate == "lost on the way back":
            server.api.post(f"{match.path}/entries", json=route.request.post_data_json)
        return route.continue_() if fate == "through" else route.abort()

    with Server(tmp_path) as server:
        match = server.new_match()
        console = open_page(device, server, f"{match.path}/entry")
        assert console.evaluate("[isSecureContext, 'serviceWorker' in navigator]") == [False, False]
        press(console, "Kick off")
        console.route("**/entries", flaky)
        log(console, 300)
        console.unroute("**/entries")
        device.set_offline(True)
        log(console, 200)
        console.evaluate(STORED)
        with console.expect_event("close"), console.expect_event("dialog") as warning:
            console.close(run_before_unload=True)
        assert warning.value.type == "beforeunload"
        device.set_offline(False)
        console = open_page(device, server, f"{match.path}/entry")
        log(console, 200)
        server.kill()
        log(console, 300)
        press(console, "End half")
        press(console, "Confirm")
        restarted = time.time()
        server.start()
        saved(console)
        assert len(expected) == 1000
        assert logged(match, "zone") == expected
        clock = match.get()["clock"]
        assert (clock["state"], clock["at"] < restarted) == ("ended", True)
        assert max(logged(match, "seconds")) <= (clock["seconds"],)


def test_on_localhost_the_console_reloads_offline_with_its_clock_and_entries(device, tmp_path):
    with Server(tmp_path) as server:
        match = server.new_match()
        console = open_page(device, server, f"{match.path}/entry", host="127.0.0.1")
        eventually(lambda: console.evaluate("caches.match(location.href).then(Boolean)"))
        press(console, "Kick off")
        console.keyboard.type("1")
        saved(console)
        view = "import('/static/js/entry/storage.js').then((storage) => storage.keptView(id))"
        eventually(
            lambda: console.evaluate(f"(id) => {view}.then((view) => view?.stored.size)", match.id)
        )
        server.kill()
        console.keyboard.type("2")
        console.evaluate(STORED)
        console.reload()
        expect(console.locator("#clock")).to_contain_text("First half")
        console.keyboard.type("3")
        expect(console.locator("#recent li")).to_have_count(3)
        server.start()
        saved(console)
        assert logged(match, "zone") == [(1,), (5,), (9,)]


def test_a_message_that_comes_late_does_not_turn_the_clock_back(device, server):
    moved = open_page(device, server).evaluate(
        """async () => {
          const { noteServerTime, serverNow } = await import('/static/js/clock.js');
          noteServerTime(1000);
          for (let n = 0; n < 10; n++) noteServerTime(992);
          return serverNow() - 1000;
        }"""
    )
    assert 0 <= moved < 5
