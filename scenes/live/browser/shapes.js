// Move the SVG shapes that Plotly drew for a trace. Plotly.animate does the same, but rechecks the whole figure first,
// which takes several times the 16 ms that a frame may last.

const MARGIN = 50; // pixels around the chart, beyond which nothing is drawn

// The part of a segment that is near the chart. A dashed line millions of pixels long would stall the browser.
function clipped(from, to, size) {
  let [first, last] = [0, 1];
  for (const k of [0, 1]) {
    const ends = [-MARGIN, size[k] + MARGIN].map((edge) => (edge - from[k]) / (to[k] - from[k] || 1e-9));
    first = Math.max(first, Math.min(...ends));
    last = Math.min(last, Math.max(...ends));
  }
  return first > last ? [] : [first, last].map((t) => from.map((start, k) => (start + t * (to[k] - start)).toFixed(1)).join());
}

function strokeOf(points, [width, height]) {
  const near = (point) => point[0] > -MARGIN && point[0] < width + MARGIN && point[1] > -MARGIN && point[1] < height + MARGIN;
  let [path, drawing] = ["", false];
  for (let i = 1; i < points.length; i += 1) {
    const [from, to] = [points[i - 1], points[i]];
    if (from && to && near(from) && near(to)) {
      path += `${drawing ? "" : `M${from[0]},${from[1]}`}L${to[0]},${to[1]}`;
      drawing = true;
    } else {
      const ends = from && to ? clipped(from, to, [width, height]) : [];
      if (ends.length) path += `${drawing ? "" : `M${ends[0]}`}L${ends[1]}`;
      drawing = ends.length > 0 && near(to);
    }
  }
  return path;
}

// An arrowhead, pointing outwards, wherever a line crosses the edge of the chart.
const MOST_ARROWS = 24;

function arrowsOf(points, size) {
  const inside = (point) => point[0] > -1 && point[0] < size[0] + 1 && point[1] > -1 && point[1] < size[1] + 1;
  const arrows = [];
  for (let i = 1; i < points.length && arrows.length < MOST_ARROWS; i += 1) {
    if (!points[i - 1] || !points[i] || inside(points[i - 1]) === inside(points[i])) continue;
    const [from, to] = inside(points[i]) ? [points[i], points[i - 1]] : [points[i - 1], points[i]];
    const shares = [0, 1].map((k) => (Math.max(0, Math.min(to[k], size[k])) - from[k]) / (to[k] - from[k]) || 0);
    const share = Math.min(...shares.filter((_, k) => to[k] <= -1 || to[k] >= size[k] + 1));
    const [x, y] = from.map((start, k) => start + share * (to[k] - start));
    const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
    const corner = (turn) => `${x - 11 * Math.cos(angle + turn)},${y - 11 * Math.sin(angle + turn)}`;
    arrows.push(`M${x},${y}L${corner(0.45)}L${corner(-0.45)}z`);
  }
  return arrows.join("");
}

function drawArrows(group, path) {
  const old = group.querySelector(".fs-arrows");
  if (!old && !path) return;
  const shape = old ?? group.appendChild(document.createElementNS(group.namespaceURI, "path"));
  const { stroke } = group.querySelector(".js-line").style;
  if (shape.getAttribute("d") === path && shape.style.fill === stroke) return;
  shape.setAttribute("class", "fs-arrows");
  shape.setAttribute("d", path);
  shape.style.fill = stroke;
}

// Plotly sets a label's place on its text, and the offset to one side on the group around it.
function moveLabel(group, [point]) {
  const text = group.querySelector(".textpoint text");
  const [x, y] = point ?? [-1e3, -1e3];
  text?.setAttribute("x", x);
  text?.setAttribute("y", y);
  return Boolean(text);
}

const fillOf = (points) =>
  points.map((point, i) => (point ? (points[i - 1] ? "L" : "M") + point.map((v) => Math.max(-1e6, Math.min(v, 1e6))) : "")).join("");

// Plotly makes no shapes for a trace that has none, so such a trace is drawn with two stand-in points and then moved.
function hasASegment({ x, y }) {
  return x.some((value, i) => i > 0 && Number.isFinite(value + y[i] + x[i - 1] + y[i - 1]));
}

// The browser spends microseconds a frame on every shape, moving or not. So a crowd of markers becomes a few paths,
// which still darken where they overlap.
const CROWD_PATHS = 6;
const OUTLINES = {
  circle: (r) => `m${-r},0a${r},${r} 0 1,0 ${2 * r},0a${r},${r} 0 1,0 ${-2 * r},0`,
  "triangle-up": (r) => `m0,${-r}l${1.15 * r},${1.5 * r}h${-2.3 * r}z`,
};

const isCrowd = ({ mode, x, marker }) =>
  mode === "markers" && x.length > 120 && marker.symbol in OUTLINES && typeof marker.color === "string"
  && typeof marker.size === "number";

function drawCrowd(group, { symbol, size }, points, [width, height]) {
  // At three pixels a square looks the same as a circle, and is much quicker to paint.
  const outline = symbol === "circle" && size <= 3 ? "m-1.3,-1.3h2.6v2.6h-2.6z" : OUTLINES[symbol](size / 2);
  const paths = Array(CROWD_PATHS).fill("");
  points.forEach((point, i) => {
    const inSight = point && Math.abs(point[0] / width - 0.5) < 0.6 && Math.abs(point[1] / height - 0.5) < 0.6;
    if (inSight) paths[i % CROWD_PATHS] += `M${point}${outline}`;
  });
  const { fill, fillOpacity } = group.querySelector(".point").style;
  group.querySelector(".points").style.display = "none";
  paths.forEach((path, i) => {
    const shape = group.querySelectorAll(".fs-crowd")[i] ?? group.appendChild(document.createElementNS(group.namespaceURI, "path"));
    shape.setAttribute("class", "fs-crowd");
    shape.setAttribute("d", path);
    Object.assign(shape.style, { fill, fillOpacity });
  });
}

// Back to Plotly's own markers, for a trace that is no longer a crowd.
function disperse(group) {
  for (const shape of group.querySelectorAll(".fs-crowd")) shape.remove();
  group.querySelector(".points")?.style.removeProperty("display");
}

// Returns false if the shapes are not there, as in a 3-D chart. The caller then has Plotly draw it all.
function moveShapes(plot, trace) {
  const { x, y, fillgradient } = trace;
  const group = plot.querySelector(`.scatterlayer .trace${trace.uid}`);
  if (!group) return false;
  const { xaxis, yaxis } = plot._fullLayout;
  const size = [xaxis._length, yaxis._length];
  const points = [];
  for (let i = 0; i < x.length; i += 1) {
    const point = [xaxis.c2p(x[i]), yaxis.c2p(y[i])];
    points.push(Number.isFinite(point[0] + point[1]) ? point : undefined);
  }
  const redrawn = (selector, path) => {
    const shapes = group.querySelectorAll(selector);
    shapes.forEach((shape, i) => shape.setAttribute("d", i ? "" : path));
    return shapes.length > 0;
  };
  if (fillgradient) {
    const gradient = plot.querySelector(`linearGradient[id*="${trace.uid}"]`);
    gradient?.setAttribute("x1", xaxis.c2p(fillgradient.start));
    gradient?.setAttribute("x2", xaxis.c2p(fillgradient.stop));
    return Boolean(gradient);
  }
  if (trace.fill && !redrawn(".js-fill", fillOf(points))) return false;
  if (trace.mode.includes("lines") && !redrawn(".js-line", strokeOf(points, size))) return false;
  if (trace.meta === "marked") drawArrows(group, arrowsOf(points, size));
  if (trace.mode === "text") return moveLabel(group, points);
  if (!trace.mode.includes("markers")) return true;

  if (!group.querySelector(".point")) return false;
  if (isCrowd(trace)) {
    drawCrowd(group, trace.marker, points, size);
    return true;
  }
  disperse(group);
  const markers = [...group.querySelectorAll(".point")];
  const wanted = points.findLastIndex(Boolean) + 1;
  while (markers.length < wanted) markers.push(markers[0].parentNode.appendChild(markers[0].cloneNode()));
  markers.forEach((marker, i) => {
    const place = `translate(${points[i]?.map((v) => Math.max(-MARGIN, Math.min(v, 1e4))) ?? [-MARGIN, -MARGIN]})`;
    if (marker.getAttribute("transform") !== place) marker.setAttribute("transform", place);
  });
  return true;
}
