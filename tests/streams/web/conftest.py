import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.commands import records, wait_for
from tests.desk import desk
from tests.servers import require
from tests.streams.web.news import seed

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def client(tmp_path_factory, demo_wire):
    """One server for many tests. Its desk `default` has the demo wire, from a watched folder."""
    folder = tmp_path_factory.mktemp("desk")
    shutil.copytree(demo_wire.parent / "photos", folder / "drop/photos")
    shutil.copy(demo_wire, folder / "drop")
    seed(folder / "state/desk.sqlite")
    with desk(folder, folder / "drop") as client:
        wait_for(lambda: client.list("stories", story_id=records(demo_wire)[-1]["id"]))
        yield client
        assert "Traceback" not in client.log.read_text()


@pytest.fixture(scope="module")
def browser():
    require("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)


@pytest.fixture
def visit(browser):
    faults, contexts = [], []

    def open_view(client, view, desk="default", **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda m: "Content Security Policy" in m.text and faults.append(m.text))
        page.on("request", lambda r: r.url.startswith(str(client.base_url)) or faults.append(r.url))
        page.add_init_script(f"localStorage.setItem('desk', '{desk}')")
        page.goto(f"{client.base_url}/#{view}")
        return page

    yield open_view
    for context in contexts:
        context.close()
    assert faults == []
