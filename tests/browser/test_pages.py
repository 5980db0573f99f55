from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.pages import open_page, press
from tests.support.samples import KLOPPY_FILES, attack, event, random_events
from tests.support.server import Server
from tests.support.skips import skip_for_want_of

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"


def test_import_with_a_preview_then_export_rename_delete_and_restore(device, tmp_path):
    with Server(tmp_path) as server:
        server.new_match(home="Alavés")
        page = open_page(device, server, "/import")
        (tmp_path / "notes.csv").write_text("nothing")
        page.locator("#files").set_input_files(
            [KLOPPY_FILES / "statsbomb_event.json", tmp_path / "notes.csv"]
        )
        expect(page.locator("#refused")).to_contain_text("notes.csv")
        expect(page.locator("[name=home_score]")).to_have_value("3")
        press(page, "Import this match")
        expect(page.locator("[name=kickoff]")).to_be_focused()
        page.locator("[name=kickoff]").fill("2018-08-18T20:00")
        press(page, "Swap home and away")
        press(page, "Alavés")
        press(page, "Import this match")
        page.get_by_role("link", name="Alavés v Barcelona").click()
        expect(page.locator("#score")).to_have_text("1–3")

        page.get_by_role("link", name="Details").click()
        page.get_by_label("Second half", exact=True).fill("50:00")
        with page.expect_download() as download:
            press(page, "Events, XML")
        assert b"<code>Barcelona shot</code>" in download.value.path().read_bytes()
        page.get_by_label("Competition").fill("La Liga")
        press(page, "Save")
        expect(page.locator("#clock")).to_contain_text("La Liga")
        press(page, "Delete this match")
        press(page, "Restore")
        page.get_by_role("link", name="Details").click()
        page.get_by_role("link", name="Barcelona").click()
        expect(page.locator("main")).to_contain_text("Won 1, drawn 0, lost 0")
        expect(page.locator(".thirds svg")).to_have_count(6)
        page.get_by_label("New name").fill("Barça")
        press(page, "Rename")
        expect(page.locator("h1")).to_have_text("Barça")
        page.get_by_role("link", name="Matches", exact=True).click()
        page.get_by_label("Team or competition").fill("barca")
        press(page, "Search")
        expect(page.locator(".fixture strong")).to_have_text(["Alavés 1–3 Barça"])


def test_a_feeds_setup_from_its_metadata_and_by_hand(device, server, match):
    page = open_page(device, server, f"{match.path}/details")
    page.get_by_text("Tracking feed setup").click()
    page.get_by_label("Metadata file").set_input_files(KLOPPY_FILES / "tracab_meta.xml")
    press(page, "Load metadata")
    expect(page.get_by_label("Pitch length")).to_have_attribute("placeholder", "105.0")
    page.get_by_label("Pitch length").fill("68")
    press(page, "Save setup")
    expect(page.get_by_role("alert")).to_contain_text("no pitch is 68 m long")
    page.get_by_label("Pitch length").fill("100")
    page.get_by_label("Home keepers").fill("1, 13")
    page.get_by_label("First half: home attacks").select_option(label="toward −x")
    with page.expect_navigation():
        press(page, "Save setup")
    setup = match.get("/feed/setup")["in_force"]
    assert (setup["pitch_length"], setup["keepers"]["home"]) == (100, ["1", "13"])
    assert (setup["periods"]["1"]["start_frame"], setup["periods"]["1"]["home_attacks_right"]) == (
        1848508,
        False,
    )
    expect(page.get_by_label("First half: home attacks")).to_have_value("False")


def test_the_apis_page_works_with_no_network(device, server):
    page = open_page(device, server, "/docs")
    page.get_by_text("/healthz").click()
    press(page, "Try it out")
    press(page, "Execute")
    expect(page.locator(".live-responses-table")).to_contain_text('"ok"')


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_every_page_fits_its_screen_and_passes_axe(device, server, scheme, width):
    if not AXE.exists():
        skip_for_want_of("axe-core, from npm ci")
    match = server.new_match(home="A team with a rather long name", home_colour="#ffffff")
    match.add(*random_events(3), event(type="goal"))
    match.scored(attack(hz=2))
    match.finish()
    page = open_page(device, server)
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 740})
    own = [match.path + part for part in ("", "/entry", "/halftime", "/details")]
    others = ["/", "/teams", f"/teams/{match.get()['home_id']}", "/import", "/devices", "/status"]
    for path in [*own, *others, "/library/wyscout:2058015", "/nothing"]:
        page.goto(f"http://touchline.test:{server.port}{path}")
        if path == "/import":
            page.locator("#files").set_input_files(KLOPPY_FILES / "statsbomb_event.json")
            expect(page.locator("#save")).to_be_visible()
        if path in own[:2]:
            expect(page.locator("#moments button, #recent button").first).to_be_visible()
        page.evaluate("for (const card of document.querySelectorAll('details')) card.open = true")
        page.evaluate(AXE.read_text("utf-8"))
        found = page.evaluate("axe.run({preload: false})")["violations"]
        serious = [
            (one["id"], one["nodes"][0]["html"])
            for one in found
            if one["impact"] in ("serious", "critical")
        ]
        assert serious == [], path
        assert page.evaluate("document.documentElement.scrollWidth") <= width, path
