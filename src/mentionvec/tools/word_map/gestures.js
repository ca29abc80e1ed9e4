// The mouse, fingers and keys on the map.
const pointers = new Map(); // the last place of each that is down
let travelled = 0; // pixels since the first went down; a click has few

const placeOf = ({offsetX, offsetY}) => ({x: offsetX, y: offsetY});
const centre = () => ({x: canvas.clientWidth / 2, y: canvas.clientHeight / 2});
const distance = (first, second) => Math.hypot(first.x - second.x, first.y - second.y);

function pan(right, down) {
  const [width, height] = scale();
  moveTo({...state.view, x: state.view.x - right / width, y: state.view.y + down / height});
}

function zoomAt({x, y}, factor) {
  const middle = centre();
  pan(middle.x - x, middle.y - y);
  moveTo({...state.view, zoom: state.view.zoom * factor});
  pan(x - middle.x, y - middle.y);
}

function nearestRow(place, reach) {
  let nearest = null;
  for (const point of visiblePoints()) {
    if (distance(point, place) < (nearest ? distance(nearest, place) : reach)) nearest = point;
  }
  return nearest?.row ?? null;
}

const labelAt = ({x, y}) => state.labels.find(({left, top, width, height}) => x >= left && x <= left + width && y >= top && y <= top + height);

function finishLasso() {
  const outline = new Path2D();
  state.lasso.forEach(({x, y}) => outline.lineTo(x * devicePixelRatio, y * devicePixelRatio));
  state.lasso = [];
  pen.resetTransform();
  const inside = visiblePoints().filter(({x, y}) => pen.isPointInPath(outline, x * devicePixelRatio, y * devicePixelRatio));
  select(inside.map(({row}) => row), true);
  if (inside.length) showSelection();
}

canvas.onpointerdown = event => {
  canvas.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, placeOf(event));
  if (pointers.size === 1) travelled = 0;
  const isLasso = pointers.size === 1 && (event.shiftKey || byId("lasso").ariaPressed === "true");
  state.lasso = isLasso ? [placeOf(event)] : [];
};

canvas.onpointermove = event => {
  const before = pointers.get(event.pointerId);
  const now = placeOf(event);
  canvas.style.cursor = !before && labelAt(now) ? "pointer" : "";
  if (!before) return;
  const other = [...pointers.values()].find(place => place !== before);
  pointers.set(event.pointerId, now);
  travelled += distance(before, now);
  if (state.lasso.length) {
    state.lasso.push(now);
    redraw();
  } else if (other) {
    zoomAt(other, (distance(other, now) + 1) / (distance(other, before) + 1));
  } else {
    pan(now.x - before.x, now.y - before.y);
  }
};

function tap(event) {
  const label = labelAt(placeOf(event));
  if (label?.group) showGroup(label.group);
  else openWord(label?.row ?? nearestRow(placeOf(event), event.pointerType === "touch" ? 24 : 12));
}

function lift(event) {
  pointers.delete(event.pointerId);
  if (state.lasso.length) finishLasso();
}

canvas.onpointercancel = lift;

// Chromium sends no click for a tap that closely follows a flick.
canvas.onpointerup = event => {
  const isTap = pointers.size === 1 && travelled <= 6 && event.button === 0;
  lift(event);
  if (isTap) tap(event);
};

canvas.ondblclick = showAll;

canvas.addEventListener("wheel", event => {
  event.preventDefault();
  zoomAt(placeOf(event), Math.exp(-event.deltaY / (event.ctrlKey ? 100 : 400))); // a touchpad's pinch has ctrlKey
}, {passive: false});

const closer = () => zoomAt(centre(), 1.5);
const further = () => zoomAt(centre(), 1 / 1.5);
const KEYS = new Map([
  ["+", closer],
  ["=", closer],
  ["-", further],
  ["ArrowLeft", () => pan(80, 0)],
  ["ArrowRight", () => pan(-80, 0)],
  ["ArrowUp", () => pan(0, 80)],
  ["ArrowDown", () => pan(0, -80)],
  ["/", () => byId("search").select()],
]);

addEventListener("keydown", event => {
  if (event.key === "Escape") return showAll();
  if (event.key === "Enter" && event.target === canvas) return openWord(nearestRow(centre(), Infinity));
  const isTyping = event.target.matches("#search, select") || event.ctrlKey || event.metaKey || event.altKey;
  const isInPanel = event.key.startsWith("Arrow") && event.target.closest("aside");
  if (isTyping || isInPanel || !KEYS.has(event.key)) return;
  event.preventDefault();
  KEYS.get(event.key)();
});

byId("closer").onclick = closer;
byId("further").onclick = further;
byId("reset").onclick = showAll;
byId("lasso").onclick = ({target}) => { target.ariaPressed = String(target.ariaPressed !== "true"); };
byId("explain").onclick = ({target}) => {
  byId("help").hidden = !byId("help").hidden;
  target.ariaExpanded = String(!byId("help").hidden);
};
addEventListener("resize", redraw);
