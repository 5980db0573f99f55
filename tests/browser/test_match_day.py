import json
import random
import re

from playwright.sync_api import expect

from tests.browser.pages import click_pitch, logged, open_page, press, saved
from tests.support.samples import attack, event, frame
from tests.support.server import Match, Server, eventually, receive

TOP_RIGHT = (0.9, 0.1)


def test_entry_to_dashboard_to_half_time(device, server):
    console = open_page(device, server)
    assert console.evaluate("isSecureContext") is False
    console.locator("details").first.evaluate("(card) => { card.open = true; }")
    console.get_by_label("Home team").first.fill("<b>Reds</b>")
    console.get_by_label("Away team").first.fill("Blues & '=1'")
    press(console, "Create match")
    console.wait_for_url("**/entry")
    match = Match(server, console.url.split("/")[-2])
    dashboard = open_page(device, server, match.path)
    expect(dashboard.locator("h1 .home")).to_have_text("<b>Reds</b>")
    expect(dashboard.locator("#live")).to_be_hidden()

    console.bring_to_front()
    press(console, "Kick off")
    for keys in ("", "i", "", "o", " 8"):
        console.keyboard.type(keys)
        click_pitch(console, *TOP_RIGHT)
    console.keyboard.press("u")
    saved(console)
    assert logged(match, "team", "type", "zone") == [
        ("home", "touch", 21),
        ("away", "interception", 4),
        ("away", "touch", 4),
        ("home", "foul", 21),
        ("home", "goal", None),
    ]
    expect(dashboard.locator("#map-home [data-zone='21'] text")).to_have_text("1")
    expect(dashboard.locator("#map-away [data-zone='4'] text")).to_have_text("1")
    expect(dashboard.locator("#score")).to_have_text("1–0")
    expect(dashboard.locator("#clock")).to_contain_text("First half")

    dice = random.Random(0)
    for _ in range(60):
        console.keyboard.press(dice.choice(["Space", "Escape"]))
        click_pitch(console, dice.uniform(0.1, 0.9), dice.uniform(0.1, 0.9))
    press(console, "End half")
    press(console, "Confirm")
    expect(dashboard.locator("#clock")).to_have_text("Half-time")
    dashboard.get_by_role("link", name="Half-time report").click()
    expect(dashboard.locator("#clock")).to_contain_text("1 min logged")
    expect(dashboard.locator("#similar tbody tr")).to_have_count(8)
    expect(dashboard.locator("#dendrogram path:not(.cut)")).to_have_count(7)
    expect(dashboard.locator(".cluster").nth(1)).to_contain_text("Points a game")

    press(console, "Start second half")
    console.locator("[data-team=home]").click()
    click_pitch(console, *TOP_RIGHT)
    press(console, "Full time")
    press(console, "Confirm")
    saved(console)
    assert logged(match, "period", "team", "zone")[-1] == (2, "home", 4)
    expect(dashboard.locator("#review")).to_contain_text("won 1–0")


def test_a_late_start_is_corrected_on_a_device_whose_clock_is_wrong(device, server, match):
    device.clock.set_system_time("2001-01-01T00:00:00Z")
    console = open_page(device, server, f"{match.path}/entry")
    press(console, "Kick off")
    click_pitch(console, *TOP_RIGHT)
    console.get_by_text("Put something right").click()
    console.locator("#true-time").fill("20:00")
    press(console, "Correct")
    console.get_by_text("Seat and team").click()
    press(console, "Turn the pitch")
    click_pitch(console, *TOP_RIGHT)
    saved(console)
    (before, right), (after, left) = logged(match, "seconds", "zone")
    assert 1140 < before <= 1200 <= after < 1260
    assert (right, left) == (21, 4)


def test_the_dashboard_shows_no_old_number(device, server, match):
    dashboard = open_page(device, server, match.path)
    chance, reason = dashboard.locator("#chance-home"), dashboard.locator("#reason")
    with match.socket("feed") as feed:
        expect(dashboard.locator("#clock")).to_have_text("Not started")
        for at, last, words in ((100, frame(101, ball=None), "not in view"), (102, None, "silent")):
            feed.send(json.dumps(frame(at, x=40)))
            expect(chance).to_have_text(re.compile(r"\d%"))
            if last:
                feed.send(json.dumps(last))
            expect(reason).to_contain_text(words)
            expect(chance).to_have_text("–")
    expect(dashboard.locator("#positions circle")).to_have_count(0)


def test_a_coach_joins_by_link_and_is_revoked(device, server, match):
    admin = open_page(device, server, "/devices", host="127.0.0.1")
    admin.get_by_label("Whose device").fill("Dugout")
    admin.get_by_label("Role").select_option("coach")
    press(admin, "Make link")
    expect(admin.locator(".qr svg")).to_be_visible()
    coach = open_page(
        device, server, match.path, admin.locator(".secret").inner_text().split("/")[-1]
    )
    expect(coach.locator("nav a")).to_have_text(["Dashboard", "Half-time", "Details"])
    press(admin, "Revoke Dugout")
    expect(coach.locator("#offline")).to_be_visible()
    coach.reload()
    expect(coach.locator("h1")).to_have_text("Not signed in")


def test_a_dangerous_moment_is_marked_and_replays_after_a_restart(device, tmp_path):
    flight = [frame(106 + n / 10, 42) | {"ball": {"x": 42 + 2 * n, "y": 3}} for n in range(1, 8)]
    with Server(tmp_path) as server:
        match = server.new_match()
        match.add(event(seconds=107, type="shot", zone=22))
        with match.socket("live") as live, match.socket("feed") as feed:
            for one in attack(hz=5) + flight:
                feed.send(json.dumps(one))
                receive(live, "prediction")
            assert (
                server.api.get(f"{match.path}/prediction/image").headers["content-type"]
                == "image/png"
            )
        eventually(lambda: len(match.get("/danger")["marks"]) == 2)
        server.kill()
        server.start()
        page = open_page(device, server, match.path)
        expect(page.locator("#timeline .mark.home")).to_have_text(["◇", "●"])
        page.locator("#moments button", has_text="shot").click()
        expect(page.locator("#replay-positions circle")).to_have_count(22)
        expect(page.locator("#replay-image")).to_have_js_property("naturalWidth", 160)
        page.locator("#replay-time").fill("100")
        expect(page.locator("#replay-positions .ball")).to_have_attribute("cx", "0")
        page.goto(f"{page.url}/halftime")
        expect(page.locator("#danger")).to_contain_text("expected shots")
