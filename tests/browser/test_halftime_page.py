import re

from playwright.sync_api import expect

from tests.browser.pages import open_page, press, saved
from tests.support.samples import event, random_events

HALF = [one for one in random_events(2, 500, periods=[1]) if one["type"] != "goal"]


def test_the_report_comes_to_the_coach_with_the_confirmed_score_and_follows_corrections(
    device, server, match
):
    match.add(*HALF, event(type="goal", team="away"))
    coach = open_page(device, server, match.path, server.token("coach"), host="127.0.0.1")
    coach.set_viewport_size({"width": 360, "height": 740})
    expect(coach.locator("#win")).to_have_text(re.compile(r"\d%"))
    console = open_page(device, server, f"{match.path}/entry")
    press(console, "Kick off")
    expect(coach.locator("#clock")).to_contain_text("First half")
    expect(coach.locator("#preview")).to_be_hidden()
    console.get_by_text("Put something right").click()
    console.locator("#true-time").fill("31:00")
    press(console, "Correct")
    expect(coach.locator("#preview")).to_have_text("Half-time preview")

    press(console, "End half")
    expect(console.locator("#whistle [name=away]")).to_have_value("1")
    console.locator("[name=home]").fill("2")
    console.locator("[name=away]").fill("0")
    press(console, "Confirm")
    saved(console)
    coach.wait_for_url("**/halftime")
    expect(coach.locator("#score")).to_have_text("2–0")
    expect(coach.locator("#clock")).to_contain_text(re.compile(r"4\d min logged · synced"))
    expect(coach.locator(".facts li").nth(1)).to_be_in_viewport(ratio=1)

    before = coach.locator("#forecast").inner_text()
    console.keyboard.type(" 8")
    expect(coach.locator("#score")).to_have_text("2–1")
    assert coach.locator("#forecast").inner_text() != before


def test_the_analyst_moves_the_cut_opens_a_game_and_prints_one_page(device, server, match):
    match.add(*HALF)
    page = open_page(device, server, f"{match.path}/halftime")
    page.locator("[name=clusters]").fill("5")
    expect(page.locator(".cluster")).to_have_count(5)
    page.locator("[name=pool]").select_option("France")
    page.locator("[name=k]").fill("20")
    expect(page.locator("#similar tbody tr", has_text="France")).to_have_count(20)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) == 1
    page.locator("#similar a").first.click()
    expect(page.locator("main")).to_contain_text("Touches in the second half")
