"""POST /api/explain, as docs/serving.md describes it."""

import json
import re
import shlex
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from pytest import approx

import han
from benchmarks.server import ROOT
from han.app.api import MAX_BYTES
from tests.cases import REVIEW, TINY

JSON = {"Content-Type": "application/json"}


def call(url, body, headers=JSON, method="POST", path="/api/explain"):
    connection = HTTPConnection(urlsplit(url).netloc, timeout=60)
    connection.request(method, path, json.dumps(body) if isinstance(body, dict) else body, headers)
    with connection.getresponse() as response:
        return response.status, response.read(), response.headers


def test_it_answers_with_the_explanation(app, model):
    text = f"{REVIEW} 👍 \ud800"
    status, content, _ = call(app, {"text": text, "checkpoint": "stars"})
    assert (status, json.loads(content)) == (200, model.explain(text).to_dict())


def test_the_manuals_curl_works_and_the_checkpoint_may_be_left_out(app):
    manual = (ROOT / "docs/serving.md").read_text("utf-8")
    words = shlex.split(re.search(r"curl .*?}'", manual, re.S)[0].replace("\\\n", ""))
    header, body = (words[words.index(flag) + 1] for flag in ("-H", "-d"))
    text = json.loads(body)["text"]
    for sent in (body, {"text": text}):
        found = json.loads(call(app, sent, dict([header.split(": ")]))[1])
        assert found["probabilities"] == approx(han.load().explain(text).probabilities)


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ({"text": " "}, 400, "empty"),
        ({"text": 3}, 400, "text"),
        ({}, 400, "text"),
        ({"text": "a", "checkpont": "stars"}, 400, "checkpont"),
        ({"text": "a", "checkpoint": str(TINY)}, 404, "no checkpoint"),
        ({"text": "a", "checkpoint": "broken"}, 400, "truncated"),
        ({"text": "a" * 200_001}, 413, "200,000"),
        ("[1]", 400, "object"),
        ("{", 400, "not JSON"),
        (b"\xff\xfe\xfa", 400, "not JSON"),
        ("[" * 100_000, 400, "not JSON"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_refusal_names_its_cause(app, body, status, cause):
    found, content, _ = call(app, body)
    assert (found, cause in json.loads(content)["error"]) == (status, True)


def test_a_body_past_the_limit_is_refused_unread(app):
    status, content, _ = call(app, None, JSON | {"Content-Length": str(MAX_BYTES + 1)})
    assert (status, f"{MAX_BYTES:,} bytes" in json.loads(content)["error"]) == (413, True)
    assert call(app, iter([b" " * (MAX_BYTES + 1)]))[0] == 413  # in chunks, with no length


@pytest.mark.parametrize("path", ["/api/explain", "/api/page/picture"])
def test_another_sites_form_or_script_is_refused(app, path):
    for kind in ("text/plain", "application/x-www-form-urlencoded", "multipart/form-data"):
        assert call(app, {"text": REVIEW}, {"Content-Type": kind}, path=path)[0] == 415
    asking = {"Origin": "http://127.0.0.1:1", "Access-Control-Request-Method": "POST"}
    assert "access-control-allow-origin" not in call(app, None, asking, "OPTIONS", path)[2]


def test_a_get_is_told_to_post(app):
    status, content, _ = call(app, None, method="GET")
    assert (status, "POST" in json.loads(content)["error"]) == (405, True)


def test_only_scripts_are_served(app):
    def status(name):
        return call(app, None, method="GET", path=f"/api/page/scripts/{name}")[0]

    assert (status("app/scripts/tab.js"), status("app/server.py")) == (200, 404)
