from urllib.parse import urlsplit

import pytest

from benchmarks import driving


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


@pytest.fixture
def visit(browser, server):
    """Open a path or an address as a new visitor. No page may fail, or ask anything of another host."""
    contexts, faults = [], []

    def note(request):
        address = urlsplit(request.url)
        if address.scheme.startswith("http") and address.hostname != "127.0.0.1":
            faults.append(request.url)

    def visit(where, **options):
        contexts.append(browser.new_context(**{"viewport": {"width": 1366, "height": 768}} | options))
        page = contexts[-1].new_page()
        page.set_default_timeout(20_000)
        page.on("request", note)
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(where if where.startswith(("http:", "file:")) else f"{server.url}/{where}")
        if not where.startswith("file:"):
            driving.settle(page)
        return page

    yield visit
    for context in contexts:
        faults += context.pages[0].get_by_text("Something went wrong").all_inner_texts()
        context.close()
    assert not faults
