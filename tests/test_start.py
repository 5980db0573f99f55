"""Nothing heavy is imported before it is used."""

import re

from tests.support.server import Server, touchline

ON_DEMAND = {"kloppy", "onnxruntime", "openpyxl", "openvino", "pandas", "PIL", "torch"}


def imported(report):
    return set(re.findall(r"^import time:.*\| +(\w+)", report, re.MULTILINE))


def test_help(tmp_path):
    found = imported(touchline("--help", folder=tmp_path, PYTHONPROFILEIMPORTTIME="1").stderr)
    assert "typer" in found
    assert found & {*ON_DEMAND, "fastapi", "numpy", "pydantic", "sqlalchemy"} == set()


def test_the_servers_start(tmp_path):
    with Server(tmp_path, PYTHONPROFILEIMPORTTIME="1") as server:
        found = imported(server.output())
        assert not re.search(r"scipy\.(cluster|special|spatial)", server.output())
    assert "fastapi" in found
    assert found & {*ON_DEMAND, "psycopg", "redis"} == set()
