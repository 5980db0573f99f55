from playwright.sync_api import expect

from tests.support.server import ADMIN


def open_page(device, server, path="/", token=ADMIN, host="touchline.test"):
    page = device.new_page()
    page.goto(f"http://{host}:{server.port}/join/{token}?next={path}")
    return page


def click_pitch(page, across, down):
    """At a share of the pitch's width and height on the screen."""
    box = page.locator("#zones").bounding_box()
    page.mouse.click(box["x"] + across * box["width"], box["y"] + down * box["height"])


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def saved(page):
    expect(page.locator("#sync")).to_have_text("All saved")


def logged(match, *names):
    return [tuple(item[name] for name in names) for item in match.get("/events")["items"]]
