"""Requests made from our own OpenAPI schema, valid and not, get the answers that it describes."""

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

from tests.support.samples import attack, random_events
from tests.support.server import ADMIN, Server, bearer
from touchline.server import create_app
from touchline.settings import Settings

SCHEMA = create_app(Settings(), database=None).openapi()
OPERATIONS = [(method, path) for path, methods in SCHEMA["paths"].items() for method in methods]


@pytest.fixture(scope="module")
def strict_server(tmp_path_factory, postgres):
    """PostgreSQL refuses text and numbers that SQLite would take."""
    folder = tmp_path_factory.mktemp("openapi")
    with Server(folder, TOUCHLINE_DATABASE_URL=postgres.new_database()) as running:
        yield running


@pytest.mark.parametrize(("method", "path"), OPERATIONS)
def test_no_request_gets_a_500(strict_server, method, path):
    match = strict_server.new_match()
    match.add(*random_events(0, 100))
    real = {"match_id": match.id, "team_id": match.get()["home_id"]}
    if "prediction" in path:
        match.scored(attack(hz=1))
        real["prediction_id"] = match.get("/predictions")["items"][0]["id"]
    operation = schemathesis.openapi.from_dict(SCHEMA)[path][method]
    modes = [operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode]

    @settings(
        max_examples=settings().max_examples // 2,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(st.one_of(modes), st.integers(0, 4))
    def check(case, with_real_ids):
        if with_real_ids and case.path_parameters:
            case.path_parameters = {name: real[name] for name in case.path_parameters}
        case.headers = bearer(ADMIN)
        answer = case.call(base_url=strict_server.url)
        case.validate_response(answer, checks=[not_a_server_error, response_schema_conformance])

    check()


def test_every_answer_has_a_type_and_every_json_body_an_example():
    for method, path in OPERATIONS:
        operation = SCHEMA["paths"][path][method]
        [(status, answer)] = [one for one in operation["responses"].items() if one[0][0] == "2"]
        content = answer.get("content", {})
        assert status == "204" or (content and content.get("application/json") != {"schema": {}}), (
            path
        )
        if body := operation.get("requestBody", {}).get("content", {}).get("application/json"):
            named = body["schema"].get("items", body["schema"]).get("$ref", "").rpartition("/")[2]
            assert "examples" in SCHEMA["components"]["schemas"].get(named, body["schema"]), path
