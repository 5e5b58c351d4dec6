import os

import pytest

from benchmarks.notebook import install_wheel


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs everything, so there a skipped test means that something was not checked."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr[-1]}"
    return report


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    """A folder outside the checkout, in which the wheel is installed."""
    folder = tmp_path_factory.mktemp("installed")
    install_wheel(folder)
    return folder
