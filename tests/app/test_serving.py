"""`han app`, restarted, and behind the proxy of docs/serving.md."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import psutil
from playwright.sync_api import expect

from benchmarks.server import ROOT, free_port, running, serving
from tests.app.steps import STRUCK, WORDS, answered, box, choose, go_to, paste, shared_link, strike
from tests.cases import REVIEW, SAMPLE


def test_han_app_opens_on_its_checkpoint_and_a_restart_or_a_deletion_loses_nothing(visit, own):
    page = answered(visit(server=own.url))
    expect(page.locator(".verdict small")).to_have_text("mine")
    paste(page, REVIEW)
    expect(page.locator(WORDS).nth(1)).to_have_text("soup")
    strike(page, "not")
    lab = visit("how", server=own.url, text=REVIEW)
    lab.get_by_role("tab", name="Change the attention").click()
    expect(lab.locator(".lab-outcome")).to_contain_text("Drag any weight")

    own.close()
    lab.get_by_label("Weight of sentence 1").press("End")
    strike(page, "good")
    for each in (page, lab):
        expect(each.get_by_role("alert")).to_contain_text("the verdict here is old")
    own.start()
    expect(page.locator(STRUCK)).to_have_text(["not", "good"])
    expect(lab.locator(".lab-outcome")).to_contain_text("The verdict")
    expect(page.get_by_role("alert")).to_have_count(0)
    expect(box(page)).to_have_value(REVIEW)

    aside = own.mine.rename(own.mine.with_suffix(".aside"))
    choose(page, "Absolute")
    expect(page.get_by_role("alert")).to_contain_text('"mine" is gone')
    expect(page.locator(".verdict")).to_be_hidden()
    aside.rename(own.mine)
    choose(page, "This text")
    expect(page.locator(".verdict small")).to_be_visible()
    expect(page.locator(STRUCK)).to_have_text(["not", "good"])


def test_no_key_is_lost_when_streamlit_finds_the_server_gone(visit, own):
    page, typed = answered(visit(server=own.url)), REVIEW
    paste(page, typed)
    page.evaluate("""addEventListener("focusin", ({ target }) => {
        window.warned ||= target.matches("[role=dialog]");
    })""")
    own.close()
    for _ in range(500):
        has_warned = page.evaluate("window.warned")
        page.keyboard.type(" so good")
        typed += " so good"
        if has_warned:
            break
    assert has_warned
    expect(box(page)).to_have_value(typed)
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_flags_beat_the_environment_which_beats_our_defaults_and_a_base_path_works(visit, tmp_path):
    settings = {
        "PYTHONPATH": str(ROOT),
        "STREAMLIT_SERVER_PORT": str(free_port()),
        "STREAMLIT_SERVER_BASE_URL_PATH": "course/han",
        "STREAMLIT_THEME_LIGHT_BACKGROUND_COLOR": "#fafaf0",
    }
    with serving("han", "app", "--port", folder=tmp_path, environment=settings) as server:
        sockets = psutil.Process(server.pid).net_connections()
        assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}
        url = f"{server.url}/course/han"
        page = visit("how", server=url, text=REVIEW, checkpoint="imdb")
        expect(page.locator(".lab-sentence")).to_have_text("The soup was not good.")
        expect(page.locator(".stApp")).to_have_css("background-color", "rgb(250, 250, 240)")
        go_to(page, "Explain a review")
        page.goto(shared_link(answered(page)))
        expect(page.locator(WORDS).nth(1)).to_have_text("soup")
        assert (
            page.request.post(f"{url}/api/explain", data={"text": REVIEW}).json()["text"] == REVIEW
        )
        if sys.platform == "linux":  # importing pandas would delay the first heatmap
            loaded = Path(f"/proc/{server.pid}/maps").read_text()
            assert ("/torch/" in loaded, "/pandas/" in loaded) == (True, False)


@contextmanager
def proxy(nginx, folder, ports):
    def openssl(arguments):
        command = ["openssl", *arguments.split()]
        return subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout

    port = free_port()
    openssl(
        "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=han "
        "-keyout key.pem -out certificate.pem"
    )
    (folder / "users").write_bytes(b"class:" + openssl("passwd -6 chalk"))
    site = re.search("```nginx(.*?)```", (ROOT / "docs/serving.md").read_text(), re.S)[1]
    ours = {"8501": ports[0], "8502": ports[1], "443": f"127.0.0.1:{port}", "/etc/han": folder}
    site = re.sub("|".join(ours), lambda found: str(ours[found[0]]), site)
    site = site.replace("location /", "add_header Process $upstream_addr; location /")
    kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}}"
        f"http {{ access_log off; {scratch} {site} }}"
    )
    with running([nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"], port, folder):
        yield f"https://127.0.0.1:{port}"


def test_the_documented_proxy_asks_for_a_log_in_and_keeps_a_visitor_on_one_process(
    visit, app, own, tmp_path, unavailable
):
    nginx = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if not nginx:
        unavailable("nginx is not installed")
    trusting = {"ignore_https_errors": True}
    student = trusting | {"http_credentials": {"username": "class", "password": "chalk"}}
    with proxy(nginx, tmp_path, [own.port, app.rpartition(":")[2]]) as url:
        assert visit("_stcore/health", trusting).request.get(url).status == 401
        page = visit("_stcore/health", student, url)
        page.goto("about:blank")  # or a late request for the icon would set another cookie

        def process():
            return page.request.get(f"{url}/_stcore/health").headers["process"]

        seen = set()
        for _ in range(60):  # new visitors, until both processes have had one, and `own` the last
            page.context.clear_cookies()
            seen.add(first := process())
            assert {process() for _ in range(3)} == {first}
            if len(seen) == 2 and first in own.url:
                break
        assert len(seen) == 2

        page.goto(url)
        expect(answered(page).locator(".verdict small")).to_have_text("mine")
        paste(page, REVIEW)
        assert shared_link(page).startswith(f"{url}/?text=The+soup")
        answer = page.request.post(f"{url}/api/explain", data={"text": REVIEW}).json()
        assert answer["text"] == REVIEW
        choose(page, "imdb")
        strike(page, "not")
        go_to(page, "Explore a file")
        page.locator(".uploader input").set_input_files(SAMPLE)
        expect(page.get_by_text("40 of 40 reviews")).to_be_visible()

        own.close()
        go_to(page, "Explain a review")
        expect(page.get_by_role("radio", name="twin")).to_be_attached()  # only `app` lists it
        expect(page.locator(STRUCK)).to_have_text(["not"])
