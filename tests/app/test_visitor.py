import io

from playwright.sync_api import expect
from starlette.requests import Request
from starlette.responses import Response

from han.app import cache, cards, visitor
from han.app.workspace import Workspace
from tests.app.test_jobs import awaited
from tests.cases import SAMPLE, TINY


def workspace_of(token):
    request = Request({"type": "http", "headers": [(visitor.HEADER.encode(), token.encode())]})
    return Workspace(visitor.key_of(request))


def test_a_visitors_checkpoints_are_listed_for_them_alone():
    mine, theirs = (workspace_of(each * 32) for each in "ab")
    for name in ("own", "imdb"):
        mine.add("model", name, io.BytesIO(TINY.read_bytes()))
    keys = mine.visitor, theirs.visitor, None
    assert ["own" in cards.listed_for(key) for key in keys] == [True, False, False]
    assert cards.listed_for(mine.visitor)["imdb"] == cards.listed_for(None)["imdb"]
    assert workspace_of("guessable").visitor is None


def test_a_post_replaces_no_cookie_and_no_proxy_may_keep_one():
    def answer(method):
        async def send(message):
            sent.extend(message.get("headers", []))

        sent, page = [], Response(headers={"cache-control": "public"})
        scope = {"type": "http", "method": method, "headers": [(b"accept", b"text/html")]}
        awaited(visitor.with_cookie(page)(scope, None, send))
        return b"set-cookie" in dict(sent), dict(sent)[b"cache-control"]

    assert (answer("GET"), answer("POST")) == ((True, b"private, no-cache"), (False, b"public"))


def test_in_another_sites_frame_where_no_cookie_arrives_files_and_models_are_kept(visit, app):
    page = visit("_stcore/health", {"locale": "en-ZA"}, app.replace("127.0.0.1", "localhost"))
    frame = page.frame_locator("iframe")

    def embed(path):
        page.reload()
        page.set_content(f'<iframe src="{app}/{path}" width="1300" height="700"></iframe>')

    embed("train")
    frame.locator(".uploader input").set_input_files(SAMPLE)
    expect(frame.locator(".label-sizes li")).to_have_count(5)
    assert visitor.COOKIE not in [each["name"] for each in page.context.cookies(app)]
    workspace = workspace_of(page.frames[1].evaluate("localStorage.getItem('han-visitor')"))
    assert [each.name for each in workspace.files()] == [SAMPLE.name]
    workspace.add("model", "own-v1", io.BytesIO(TINY.read_bytes()))
    embed("?checkpoint=own-v1&text=good+food")
    expect(frame.locator(".verdict small")).to_have_text("own-v1")


def test_the_cache_holds_its_bytes_and_lets_the_oldest_go():
    def computed(number):
        made = []
        cache.remembered(("test", number), lambda: made.append(1) or bytes(cache.MAX_BYTES // 5))
        return bool(made)

    assert [computed(n) for n in (0, 0, 1, 2, 3, 4, 4, 0)] == [1, 0, 1, 1, 1, 1, 0, 1]
