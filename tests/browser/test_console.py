import pytest
from playwright.sync_api import expect

from tests.browser.pages import click_pitch, logged, open_page, press, saved
from tests.support.samples import event, passing

TOP_RIGHT = (0.9, 0.1)


@pytest.fixture
def console(device, server, match):
    page = open_page(device, server, f"{match.path}/entry")
    press(page, "Kick off")
    return page


def keys(page, names):
    for name in names.split():
        page.keyboard.press(name)


def test_everything_from_the_keyboard_with_possession_handed_over(console, match):
    keys(console, "6 p z Shift+K n i 6 l q Shift+J q j q o a m 6 8 9 0 p Escape 1")
    saved(console)
    assert logged(match, "team", "type", "zone", "success") == [
        ("home", "touch", 21, None),
        ("home", "pass", 4, True),
        ("home", "cross", 24, False),
        ("away", "interception", 4, None),
        ("away", "take_on", 23, True),
        ("home", "tackle", 2, False),
        ("home", "tackle", 2, True),
        ("away", "foul", 22, None),
        ("home", "shot", 21, True),
        ("home", "goal", None, None),
        ("home", "goal", None, None),  # away had kicked off, and scored an own goal
        ("home", "red_card", None, None),
        ("away", "touch", 24, None),
    ]


def test_feedback_comes_before_the_next_frame_and_never_waits_for_the_server(console):
    console.route("**/entries", lambda route: None)
    seen = console.evaluate(
        """() => new Promise((resolve) => {
          const zone = document.querySelector('.zone');
          zone.dispatchEvent(new PointerEvent('pointerdown', {button: 0}));
          requestAnimationFrame(() => resolve([
            zone.firstElementChild.getAnimations().length,
            document.querySelectorAll('#recent li').length,
          ]));
        })"""
    )
    assert seen == [1, 1]


@pytest.mark.usefixtures("device")
def test_fast_taps_on_a_phone_are_all_kept_and_do_not_zoom(chromium, server, match):
    with chromium.new_context(
        has_touch=True, is_mobile=True, viewport={"width": 360, "height": 740}
    ) as phone:
        page = open_page(phone, server, f"{match.path}/entry")
        box = page.locator("#zones").bounding_box()
        for _ in range(30):
            page.touchscreen.tap(box["x"] + 30, box["y"] + 30)
        saved(page)
        assert page.evaluate("visualViewport.scale") == 1
    assert logged(match, "zone") == [(1,)] * 30


def test_undo_redo_edit_and_delete_keep_their_history(console, match):
    keys(console, "1 i 6 u 2 u Shift+U")
    console.locator("#recent button", has_text="zone 1").last.click()
    console.locator("#editor [name=time]").fill("0:00")
    console.locator("#editor [name=type]").select_option("foul")
    console.locator("#editor [name=zone]").fill("9")
    press(console, "Save")
    saved(console)
    assert logged(match, "team", "type", "zone") == [("home", "foul", 9), ("home", "touch", 5)]
    console.reload()
    console.locator("#recent button", has_text="zone 5").click()
    press(console, "Delete")
    keys(console, "Control+z Control+z")
    saved(console)
    assert logged(match, "type", "zone") == [("touch", 1), ("touch", 5)]
    kinds = [entry["kind"] for entry in match.get("/entries")["items"]]
    assert (kinds.count("undo"), kinds.count("edit"), kinds.count("delete")) == (5, 1, 1)


def test_the_pitch_turns_to_the_seat_and_wears_the_teams_colours(device, server):
    match = server.new_match(home_colour="#ffff00")
    page = open_page(device, server, f"{match.path}/entry")
    expect(page.locator("[data-team=home]")).to_have_css("background-color", "rgb(255, 255, 0)")
    expect(page.locator("[data-team=home]")).to_have_css("color", "rgb(0, 0, 0)")
    page.get_by_text("Seat and team").click()
    for arrow in "↑←↓→":
        press(page, "Quarter turn")
        expect(page.locator("[data-team=home] .way")).to_have_text(arrow)
        click_pitch(page, *TOP_RIGHT)
    saved(page)
    assert logged(match, "zone") == [(24,), (4,), (1,), (21,)]


def test_two_analysts_share_entries_and_the_clock_and_one_puts_their_half_right(
    console, device, server, match
):
    second = open_page(device, server, f"{match.path}/entry", server.token("analyst"), "127.0.0.1")
    expect(second.locator("#clock")).to_contain_text("First half")
    second.get_by_text("Seat and team").click()
    second.get_by_label("This device logs").select_option("away")
    keys(second, "i 1 o 1")
    expect(console.locator("#recent li")).to_have_count(2)
    keys(console, "1")
    expect(second.locator("#recent li").first).to_contain_text("touch, zone 1 · Reds")
    press(console, "End half")
    press(console, "Confirm")
    press(second, "Start second half")
    expect(console.locator("#clock")).to_contain_text("Second half")
    second.get_by_text("Put something right").click()
    second.get_by_label("The period to swap").select_option("1")
    second.get_by_label("Whose entries to swap").select_option("away")
    press(second, "Swap ends")
    expect(console.locator("#recent li").last).to_contain_text("interception, zone 1 · Blues")
    assert logged(match, "team", "zone") == [("away", 1), ("away", 1), ("home", 1)]


def test_the_clock_pauses_and_runs_into_stoppage_and_extra_time(console, match):
    console.get_by_text("Put something right").click()
    console.locator("#true-time").fill("47:00")
    press(console, "Correct")
    press(console, "Pause")
    expect(console.locator("#clock")).to_contain_text("paused")
    for button in (
        "Resume",
        "End half",
        "Confirm",
        "Start second half",
        "Full time",
        "Confirm",
        "Start extra time",
    ):
        press(console, button)
        if button in ("Resume", "Start extra time"):
            keys(console, "1")
    saved(console)
    assert [sum(block["home"]["bzd"]) for block in match.get("/aggregates")["blocks"]] == [
        0,
        0,
        1,
        0,
        0,
        0,
        1,
        0,
    ]


def test_with_a_feed_it_says_what_counts_and_asks_for_the_score(device, server, match):
    match.post("/feed", passing())
    page = open_page(device, server, f"{match.path}/entry")
    expect(page.locator("#score")).to_have_text("?–?")
    expect(page.locator("#hint")).to_contain_text("come from the tracking feed")
    press(page, "Enter the score")
    page.locator("#whistle [name=away]").fill("1")
    press(page, "Confirm")
    expect(page.locator("#score")).to_have_text("0–1")
    match.add(event())
    page.get_by_text("Seat and team").click()
    page.get_by_label("Touches in this period").select_option("tracking")
    saved(page)
    assert match.total("home") == 8
