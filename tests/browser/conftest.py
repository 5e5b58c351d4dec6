import shutil
from urllib.parse import urlsplit

import pytest

from benchmarks import driving, static
from hosts.site.publish import publish


@pytest.fixture(scope="session")
def browser():
    if not driving.CHROMIUM:
        pytest.skip("Install Chromium (on Debian: apt-get install chromium), or set CHROMIUM to its path.")
    with driving.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server():
    with driving.serve() as server:
        yield server


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The address of the static site with the example course, under a base path on a plain file server."""
    if not shutil.which("npm"):
        pytest.skip("Install npm, which fetches the site's parts.")
    publish(folder := tmp_path_factory.mktemp("host") / "someone" / "lecture", driving.ROOT / "docs/course")
    with static.hosted(folder) as address:
        yield address


@pytest.fixture
def visit(browser, server):
    """Open a path or an address as a new visitor. No page may fail, or ask anything of another host."""
    contexts, faults = [], []

    def note(request):
        address = urlsplit(request.url)
        if address.scheme.startswith("http") and address.hostname != "127.0.0.1":
            faults.append(request.url)

    def visit(where, wait=driving.settle, prepare=lambda page: None, **options):
        contexts.append(browser.new_context(**{"viewport": {"width": 1366, "height": 768}} | options))
        page = contexts[-1].new_page()
        page.set_default_timeout(20_000)
        page.on("request", note)
        page.on("pageerror", lambda error: faults.append(error))
        prepare(page)
        page.goto(where if where.startswith(("http:", "file:")) else f"{server.url}/{where}")
        if not where.startswith("file:"):
            wait(page)
        return page

    yield visit
    for context in contexts:
        faults += context.pages[0].get_by_text("Something went wrong").all_inner_texts()
        context.close()
    assert not faults
