"""The `fitscope` command. It starts the app, or with `publish` writes the static site."""

import argparse
import os
import sys
from functools import partial
from pathlib import Path

from core import DataError
from core.wording import listed


def main() -> None:
    try:
        if sys.argv[1:2] == ["publish"]:
            _publish(sys.argv[2:])
        else:
            _start_the_app(sys.argv[1:])
    except (DataError, OSError) as error:
        sys.exit(str(error))


def _publish(arguments: list[str]) -> None:
    from hosts.site.publish import publish

    parser = argparse.ArgumentParser("fitscope publish", description="Write a site that any static host can serve.")
    parser.add_argument("folder", type=Path, help="a new or empty folder, or one that this command has written before")
    parser.add_argument("--course", type=Path, metavar="DIR", help="a folder with course.toml and data files")
    options = parser.parse_args(arguments)
    course = publish(options.folder, options.course, say=partial(print, flush=True))
    if course.files:
        print("These columns are in the site, and become public with it:")
    for name, file in course.files.items():
        print(f"  {name}: {listed(list(file.load().columns), most=10_000)}")
    print(
        f"The site is in {options.folder}. To look at it, run: python -m http.server -b 127.0.0.1 -d {options.folder}"
    )


def _start_the_app(arguments: list[str]) -> None:
    from hosts.app import start
    from scenes.course.folder import open_course

    parser = argparse.ArgumentParser("fitscope", add_help=False, allow_abbrev=False)
    parser.add_argument("--course", type=Path)
    options, flags = parser.parse_known_args(arguments)
    if {"--help", "-h"} & set(flags):
        print("fitscope [--course DIR] [Streamlit's flags, which follow]\nfitscope publish FOLDER [--course DIR]\n")
    if options.course:
        open_course(options.course)  # A mistake is better told here than on the first visitor's page.
        os.environ["FITSCOPE_COURSE"] = str(options.course.resolve())
    start(flags)


if __name__ == "__main__":
    main()
