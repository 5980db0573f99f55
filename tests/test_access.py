import re
import ssl
import stat

import httpx
import psutil
import pytest
import trustme
from starlette.routing import WebSocketRoute
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.server import ADMIN, Server, bearer, receive
from touchline.access.keyring import MAX_WRONG_TOKENS
from touchline.access.links import lan_addresses
from touchline.server import create_app
from touchline.settings import Settings

READERS, WRITERS = {"admin", "analyst", "coach"}, {"admin", "analyst"}
FEEDS, ANY_TOKEN = {"admin", "feed"}, READERS | {"feed"}
MATCH = "/api/v1/matches/{match_id}"
RULES = {
    "GET": {
        frozenset(ANY_TOKEN): "/docs /openapi.json /static /static-swagger",
        frozenset(READERS): """
            / /teams /teams/{team_id} /status /metrics /offline.js /library/{source_key}
            /matches/{match_id} /matches/{match_id}/halftime /matches/{match_id}/details
            /api/v1/matches /api/v1/teams /api/v1/status /api/v1/imports/template
            ~ ~/events ~/entries ~/changes ~/aggregates ~/export ~/halftime ~/forecast ~/review
            ~/prediction ~/prediction/image ~/predictions ~/danger ~/feed/setup
            ~/predictions/{prediction_id}/replay ~/predictions/{prediction_id}/image""",
        frozenset(WRITERS): "/import /matches/{match_id}/entry",
        frozenset({"admin"}): "/devices",
    },
    "POST": {
        frozenset(WRITERS): """
            /api/v1/matches /api/v1/imports /api/v1/imports/preview /api/v1/teams/{team_id}/merge
            ~/events ~/entries ~/restore""",
        frozenset(FEEDS): "~/feed",
        frozenset({"admin"}): "/devices /devices/{token_id}/revoke",
    },
    "PUT": {frozenset(WRITERS): "~/feed/setup", frozenset(WRITERS | FEEDS): "~/feed/metadata"},
    "PATCH": {frozenset(WRITERS): "~ /api/v1/teams/{team_id}"},
    "DELETE": {frozenset(WRITERS): "~"},
    "SOCKET": {frozenset(READERS): "~/live", frozenset(FEEDS): "~/feed"},
}
ROLES = {
    (method, path.replace("~", MATCH)): roles
    for method, rules in RULES.items()
    for roles, paths in rules.items()
    for path in paths.split()
}
NEED_NO_TOKEN = {("GET", "/healthz"), ("GET", "/join/{secret}")}


@pytest.fixture(scope="module")
def tokens(server):
    return {role: server.token(role) for role in ("admin", "analyst", "coach", "feed")}


def routes_of(router):
    for route in router.routes:
        if included := getattr(route, "original_router", None):
            yield from routes_of(included)
        elif isinstance(route, WebSocketRoute):
            yield "SOCKET", route.path
        else:
            yield from (
                (method, route.path)
                for method in getattr(route, "methods", ["GET"])
                if method != "HEAD"
            )


def test_every_route_has_a_rule():
    assert set(routes_of(create_app(Settings(), database=None))) == ROLES.keys() | NEED_NO_TOKEN


def test_every_route_with_every_role_and_with_none(server, match, tokens):
    values = {"match_id": match.id, "prediction_id": 1, "source_key": "wyscout:2058015"}
    values |= {"team_id": match.get()["home_id"], "token_id": "none"}
    files = {"/static": "/static/icon.svg", "/static-swagger": "/static-swagger/swagger-ui.css"}
    with httpx.Client(base_url=server.url, timeout=60) as client:
        assert client.get("/healthz").status_code == 200
        for (method, path), roles in ROLES.items():
            url = files.get(path) or path.format(**values)
            for headers in ({}, bearer("wrong")) if method != "SOCKET" else ():
                assert client.request(method, url, headers=headers).status_code == 401, url
            for role, token in tokens.items() if method != "SOCKET" else ():
                answer = client.request(method, url, headers=bearer(token))
                expected = (200, 404, 409, 422) if role in roles else (403,)
                assert answer.status_code in expected, (role, method, url)
                policy = answer.headers["content-security-policy"]
                assert "default-src 'self'" in policy
                assert "unsafe" not in policy


@pytest.mark.parametrize("name", ["live", "feed"])
def test_sockets_with_every_role_and_with_none(match, tokens, name):
    statuses, roles = {}, ROLES["SOCKET", f"{MATCH}/{name}"]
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


def test_https_is_served_directly(tmp_path):
    authority, trust = trustme.CA(), ssl.create_default_context()
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(
        tmp_path / "a.pem"
    )
    authority.configure_trust(trust)
    with Server(tmp_path, "serve", "--cert", "a.pem", trust=trust) as server:
        link = re.search(r"https://\S+/join/\S+", server.output())[0]
        assert "Secure" in httpx.get(link, verify=trust).headers["set-cookie"].split("; ")
        with server.new_match().socket("live", ssl=trust) as live:
            assert receive(live, "snapshot")["match"]["home"] == "Reds"


def test_guessing_is_stopped_but_devices_that_are_signed_in_go_on(tmp_path):
    with Server(tmp_path) as server:

        def status(token):
            return server.api.get("/matches", headers=bearer(token)).status_code

        unused = server.token("coach")
        assert {status("one that was revoked") for _ in range(2 * MAX_WRONG_TOKENS)} == {401}
        assert status(ADMIN) == 200
        guesses = [status(f"guess {number}") for number in range(MAX_WRONG_TOKENS)]
        assert guesses == [401] * (MAX_WRONG_TOKENS - 1) + [429]
        assert (status(unused), status(ADMIN)) == (429, 200)


def test_revoking_stops_a_token_and_closes_its_sockets(server, match):
    token = server.run("token", "create", "--role", "coach", "--label", "Bench").stdout.strip()
    [line] = [line for line in server.run("token", "list").stdout.splitlines() if "Bench" in line]
    with match.socket("live", token) as live:
        live.recv(30)
        assert server.api.get("/matches", headers=bearer(token)).status_code == 200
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
