"""`python -m benchmarks [PART ...]` prints the tables of docs/performance.md."""

import sys

from benchmarks import arrival, browser, costs, growth, hosting, logistic, notebook, pages, reading, regression, site
from benchmarks.harness import HEADER, measure


def against_peers() -> None:
    print(HEADER)
    for subject in (regression, logistic, reading):
        for case in subject.cases():
            print(measure(case), flush=True)


PARTS = {
    "core": against_peers,
    "costs": costs.main,
    "growth": growth.main,
    "browser": browser.main,
    "arrival": arrival.main,
    "site": site.main,
    "notebook": notebook.main,
    "pages": pages.main,
    "hosting": hosting.main,
}
for name in sys.argv[1:] or PARTS:
    PARTS[name]()
    print(flush=True)
