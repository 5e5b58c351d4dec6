// Two fingers zoom and move a chart. One finger is left to scroll the page, or to tap.

function listenForPinch(plot, setZoom) {
  let held; // the axes' values that were under the two fingers when they landed

  const sides = () => {
    const { xaxis, yaxis } = plot._fullLayout ?? {};
    const box = plot.getBoundingClientRect();
    const place = (axis, pixels) => ({ axis, pixels: pixels.map((pixel) => pixel - axis._offset) });
    return xaxis && ((touches) => ({
      x: place(xaxis, [...touches].map((touch) => touch.clientX - box.left)),
      y: place(yaxis, [...touches].map((touch) => touch.clientY - box.top)),
    }));
  };
  const middle = ([a, b]) => (a + b) / 2;
  const spread = ({ x, y }) => Math.hypot(x.pixels[0] - x.pixels[1], y.pixels[0] - y.pixels[1]) || 1;

  const begin = (event) => {
    const fingers = event.touches.length === 2 && sides()?.(event.touches);
    if (!fingers) return;
    event.preventDefault();
    const grip = ({ axis, pixels }) => ({ at: axis.p2l(middle(pixels)), perPixel: axis.p2l(1) - axis.p2l(0) });
    held = { x: grip(fingers.x), y: grip(fingers.y), spread: spread(fingers) };
  };
  const follow = (event) => {
    if (!held || event.touches.length !== 2) return;
    if (event.cancelable) event.preventDefault();
    const fingers = sides()(event.touches);
    const range = (letter) => {
      const { axis, pixels } = fingers[letter];
      const perPixel = (held[letter].perPixel * held.spread) / spread(fingers);
      const ends = letter === "x" ? [0, axis._length] : [axis._length, 0];
      return ends.map((end) => axis.l2r(held[letter].at + (end - middle(pixels)) * perPixel));
    };
    setZoom({ x: range("x"), y: range("y") });
  };
  // Plotly would take the last finger's leaving for a tap.
  const end = (event) => {
    if (!held) return;
    event.preventDefault();
    plot.pinchedAt = performance.now();
    if (event.touches.length === 0) held = undefined;
  };
  const options = { passive: false, capture: true };
  plot.addEventListener("touchstart", begin, options);
  plot.addEventListener("touchmove", follow, options);
  plot.addEventListener("touchend", end, options);
  plot.addEventListener("touchcancel", () => (held = undefined));
}
