import re
import stat

import httpx
import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.server import ADMIN, Server, bearer
from touchline.access.links import lan_addresses

READERS, WRITERS = {"admin", "analyst", "coach"}, {"admin", "analyst"}
PAGES = {
    ("GET", "/"): READERS,
    ("GET", "/matches/{match_id}"): READERS,
    ("GET", "/matches/{match_id}/halftime"): READERS,
    ("GET", "/matches/{match_id}/entry"): WRITERS,
    ("GET", "/library/wyscout:2058015"): READERS,
    ("GET", "/devices"): {"admin"},
    ("POST", "/devices"): {"admin"},
    ("POST", "/devices/none/revoke"): {"admin"},
    ("GET", "/static/icon.svg"): READERS | {"feed"},
    ("GET", "/openapi.json"): READERS | {"feed"},
}


@pytest.fixture(scope="module")
def tokens(server):
    return {role: server.token(role) for role in ("admin", "analyst", "coach", "feed")}


def test_every_route_with_every_role_and_with_none(server, match, tokens):
    paths = server.api.get(f"{server.url}/openapi.json").json()["paths"]
    del paths["/healthz"]
    api = {(m.upper(), p): READERS if m == "get" else WRITERS for p in paths for m in paths[p]}
    assert len(api) >= 11
    with httpx.Client(base_url=server.url) as client:
        assert client.get("/healthz").status_code == 200
        for (method, path), roles in (api | PAGES).items():
            url = path.format(match_id=match.id, prediction_id=1)
            for headers in ({}, bearer("wrong")):
                assert client.request(method, url, headers=headers).status_code == 401, url
            for role, token in tokens.items():
                status = client.request(method, url, headers=bearer(token)).status_code
                assert status in ((200, 404, 422) if role in roles else (403,)), (role, method, url)


@pytest.mark.parametrize(("name", "roles"), [("live", READERS), ("feed", {"admin", "feed"})])
def test_sockets_with_every_role_and_with_none(match, tokens, name, roles):
    statuses = {}
    for role, token in (tokens | {"nobody": "wrong"}).items():
        try:
            with match.socket(name, token) as socket:
                statuses[role] = socket.response.status_code
        except InvalidStatus as error:
            statuses[role] = error.response.status_code
    assert statuses == {role: 101 if role in roles else 403 for role in tokens} | {"nobody": 401}


@pytest.mark.parametrize("origin", ["http://other.test", "http://127.0.0.1:1", "null", None])
def test_a_cookie_is_no_use_to_another_site(server, match, origin):
    cookie = {"Cookie": f"touchline={ADMIN}"}
    headers = cookie | ({"Origin": origin} if origin else {})
    url, form = f"{server.url}/devices", {"role": "admin"}
    assert httpx.post(url, data=form, headers=headers).status_code == 403
    with (
        pytest.raises(InvalidStatus, match="403"),
        match.socket("live", additional_headers=headers),
    ):
        pass
    assert httpx.post(url, data=form, headers=cookie | {"Origin": server.url}).status_code == 200


@pytest.mark.parametrize(
    ("then", "goes"), [("/devices", "/devices"), ("//other.test", "/"), ("/\\x.test", "/")]
)
def test_a_join_link_becomes_a_cookie_and_stays_on_this_site(server, tokens, then, goes):
    answer = httpx.get(f"{server.url}/join/{tokens['coach']}", params={"next": then})
    assert (answer.status_code, answer.headers["location"]) == (303, goes)
    flags = answer.headers["set-cookie"].split("; ")
    assert {"HttpOnly", "SameSite=lax"} <= set(flags)
    assert "Secure" not in flags


def test_the_cookie_is_secure_over_https(server, tokens):
    answer = httpx.get(
        f"{server.url}/join/{tokens['coach']}", headers={"X-Forwarded-Proto": "https"}
    )
    assert "Secure" in answer.headers["set-cookie"].split("; ")


def test_revoking_stops_a_token_and_closes_its_sockets(server, match):
    token = server.run("token", "create", "--role", "coach", "--label", "Bench").stdout.strip()
    [line] = [line for line in server.run("token", "list").stdout.splitlines() if "Bench" in line]
    with match.socket("live", token) as live:
        live.recv(30)
        assert server.run("token", "revoke", line.split()[0]).returncode == 0
        assert server.api.get("/matches", headers=bearer(token)).status_code == 401
        with pytest.raises(ConnectionClosed, match="revoked"):
            [live.recv(30) for _ in range(3)]
    assert httpx.get(f"{server.url}/join/{token}").status_code == 401


def test_the_first_start_prints_a_link_whose_sign_in_survives_a_restart(tmp_path):
    with Server(tmp_path, TOUCHLINE_ADMIN_TOKEN="") as server, httpx.Client() as browser:
        sockets = psutil.Process(server.process.pid).net_connections()
        assert {one.laddr.ip for one in sockets if one.status == "LISTEN"} == {"127.0.0.1"}
        link, token = re.search(r"http\S+/join/(\S+)", server.output()).group(0, 1)
        assert browser.get(link, follow_redirects=True).status_code == 200
        assert server.output().count(token) == 1
        kept = tmp_path / "data" / "admin-token"
        admin = kept.read_text().strip()
        server.kill()
        server.start()
        assert browser.get(f"{server.url}/devices").status_code == 200
        assert server.api.get("/matches", headers=bearer(admin)).status_code == 200
        assert "/join/" not in server.output()
        assert (
            browser.get(server.run("link", "--url", server.url).stdout.strip()).status_code == 303
        )
    assert stat.S_IMODE(kept.stat().st_mode) == 0o600
    stored = b"".join(file.read_bytes() for file in kept.parent.glob("touchline.db*"))
    assert b"First sign-in link" in stored
    assert token.encode() not in stored
    assert admin.encode() not in stored


def test_with_lan_a_join_link_holds_the_network_address(tmp_path):
    with Server(tmp_path, "serve", "--lan") as server:
        page = server.api.post(f"{server.url}/devices", data={"role": "analyst"}).text
    hosts = re.findall(rf"http://([\d.]+):{server.port}/join/", page)
    assert hosts == (lan_addresses() or ["127.0.0.1"])
    assert page.count("<svg") == len(hosts)
