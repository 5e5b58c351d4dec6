// Reading what payload.py wrote.

const ARRAYS = { uint8: Uint8Array, float32: Float32Array, float64: Float64Array };

function decode(bytes) {
  const body = 4 + new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  const revive = (value) => {
    if (value === null || typeof value !== "object") return value;
    if (value.$array) {
      const at = bytes.byteOffset + body;
      return new ARRAYS[value.$array](bytes.buffer.slice(at + value.start, at + value.end));
    }
    if (!Array.isArray(value) || typeof value[0] === "object") for (const key in value) value[key] = revive(value[key]);
    return value;
  };
  return revive(JSON.parse(new TextDecoder().decode(bytes.subarray(4, body))));
}

// Frame i of one entry: a string, or an array of numbers.
function frameOf(entry, i) {
  if (Array.isArray(entry)) return entry[i];
  if (entry.counts) return entry.values.slice(0, entry.counts[i]);
  const first = entry.rows[i] * entry.width;
  const row = new Float64Array(entry.values.subarray(first, first + entry.width));
  for (let k = 0; k < row.length; k += 1) row[k] += entry.offset;
  return row;
}

function frameAt(frames, i) {
  return Object.fromEntries(Object.entries(frames).map(([name, entry]) => [name, frameOf(entry, i)]));
}

// The latest frames along each slider of each scene.
const sweeps = new Map();
// Those that Python has been told of, and so may not send again.
const promised = new Map();

function receive(bytes) {
  const sweep = decode(bytes);
  const place = `${sweep.name} ${sweep.slider}`;
  // A coarse run of frames may arrive again after the fine one.
  const [old, now] = [sweeps.get(place), sweep].map((each) => JSON.stringify([each?.identity, each?.held]));
  if (old !== now || sweep.stops.length >= sweeps.get(place).stops.length) sweeps.set(place, sweep);
}

function promiseSweeps(scene) {
  promised.set(scene, [...sweeps.values()].filter((sweep) => sweep.name === scene && sweep.stops.length));
  return promised.get(scene).map((sweep) => sweep.id);
}

// Frames count only if they were made for this scene, with the other sliders where they are now.
function sweepFor(view, slider, values) {
  for (const bytes of window.fitscopeInbox?.splice(0) ?? []) receive(bytes);
  const fits = (sweep) => sweep?.slider === slider && sweep.identity === view.identity
    && Object.entries(sweep.held).every(([name, value]) => values[name] === value);
  return [sweeps.get(`${view.name} ${slider}`), ...(promised.get(view.name) ?? [])].find(fits);
}

// The place of the stop that is nearest to a value.
function nearest(stops, value) {
  const above = stops.findIndex((stop) => stop >= value);
  if (above <= 0) return above < 0 ? stops.length - 1 : 0;
  return value - stops[above - 1] < stops[above] - value ? above - 1 : above;
}
