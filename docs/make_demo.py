"""Record docs/demo.gif from the real app: `make demo`."""

import io
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import Page

from benchmarks.driving import chromium, grab, serve, visit

SHOTS = [
    ("local_regression?shape=chirp", "Bandwidth", np.r_[np.linspace(0.8, 0.1, 20), np.linspace(0.1, 0.26, 6)]),
    (
        "ascent_vs_newton?shape=stretched&standardise=0&alpha=0.0037&iterations=300",
        "Iterations",
        np.linspace(0.05, 0.8, 30) ** 2,
    ),
]


def drag(page: Page, slider: str, shares: np.ndarray) -> Iterator[Image.Image]:
    left, width, y = grab(page, slider, shares[0])
    for share in shares:
        page.mouse.move(left + share * width, y)
        picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
        yield picture.quantize(128, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)


def main() -> None:
    frames: list[Image.Image] = []
    pauses = []
    with chromium() as browser, serve() as server:
        for link, slider, shares in SHOTS:
            page = visit(browser, f"{server.url}/{link}&present=1", viewport={"width": 1000, "height": 640})
            page.add_style_tag(content=".fs-presenter, .fs-enlarge { display: none !important; }")
            frames += drag(page, slider, shares)
            pauses += [130] * (len(shares) - 1) + [1200]
    frames[0].save(
        Path(__file__).with_name("demo.gif"), save_all=True, append_images=frames[1:], duration=pauses, loop=0
    )


if __name__ == "__main__":
    main()
