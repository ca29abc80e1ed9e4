// What is shown, and how the canvas shows it.
const byId = id => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const canvas = byId("map");
const pen = canvas.getContext("2d");
const neighboursLabels = new Map(data.neighboursLabels);
const WHOLE = {zoom: 1, x: 0.5, y: 0.5};
const MARGIN = 60; // pixels, or a tenth of a small map
const CELL = 7; // of the grid that knows which places labels have taken
const MOST_LABELS = 700;
const LONGEST_LABEL = 40;
const RING = 6;

const state = {
  view: WHOLE,
  groups: [],
  groupsOf: [], // by row. A word can have several labels
  opened: null, // the row whose details are shown
  listed: null, // the rows in the panel's list; the others are faint
  selected: new Set(),
  lasso: [],
  labels: [], // as last drawn, each with its box and its row or group
};

const scale = () => [canvas.clientWidth, canvas.clientHeight].map(size => Math.max(size - 2 * Math.min(MARGIN, size / 10), 1) * state.view.zoom);
const colourOf = row => state.groupsOf[row][0].colour;

// Each visible word, with the most deserving of a label first.
function visiblePoints() {
  const {clientWidth: width, clientHeight: height} = canvas;
  const [across, down] = scale();
  const points = [];
  for (const row of new Set([...openedAndNeighbours(), ...(state.listed ?? []), ...data.priorities])) {
    const x = width / 2 + (data.points[row][0] - state.view.x) * across;
    const y = height / 2 - (data.points[row][1] - state.view.y) * down;
    if (x > 0 && x < width && y > 0 && y < height) points.push({row, x, y});
  }
  return points;
}

const openedAndNeighbours = () => (state.opened === null ? [] : [state.opened, ...data.neighbours[state.opened]]);

function moveTo(view) {
  state.view = {...view, zoom: Math.min(Math.max(view.zoom, 0.5), 500)};
  redraw();
}

function fit(rows) {
  if (!rows.length) return;
  const extents = [0, 1].map(axis => {
    const sorted = Float64Array.from(rows, row => data.points[row][axis]).sort();
    return {middle: (sorted[0] + sorted.at(-1)) / 2, size: sorted.at(-1) - sorted[0]};
  });
  const zoom = 0.9 / Math.max(extents[0].size, extents[1].size);
  moveTo({zoom: Math.min(zoom, 4 * readableZoom()), x: extents[0].middle, y: extents[1].middle});
}

const readableZoom = () => Math.max(Math.sqrt(data.words.length / 150), 1);

let isWaiting = false;
function redraw() {
  if (!isWaiting) requestAnimationFrame(draw);
  isWaiting = true;
}

function draw() {
  isWaiting = false;
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  pen.scale(devicePixelRatio, devicePixelRatio);
  const points = visiblePoints();
  const near = openedAndNeighbours();
  const isClear = ({row}) => !state.listed || state.listed.has(row) || near.includes(row);
  drawPoints(points, isClear);
  const opened = points.find(({row}) => row === state.opened);
  if (opened) points.filter(({row}) => near.includes(row)).forEach(point => drawLine([opened, point]));
  drawLabels(points, isClear);
  drawLine(state.lasso);
}

function drawPoints(points, isClear) {
  const size = points.length > 3000 ? 3 : 6;
  for (const point of points) {
    const {row, x, y} = point;
    const isSelected = state.selected.has(row);
    pen.globalAlpha = isClear(point) || isSelected ? 0.75 : 0.15;
    const width = state.groupsOf[row].length > 1 ? 1.5 * size : size;
    state.groupsOf[row].forEach(({colour}, place, {length}) => {
      pen.fillStyle = colour;
      pen.fillRect(x - width / 2 + place * width / length, y - size / 2, width / length, size);
    });
    if (isSelected) pen.strokeRect(x - width / 2 - 1, y - size / 2 - 1, width + 2, size + 2);
  }
  pen.globalAlpha = 1;
  if (byId("colouring").value === "label") points.filter(point => neighboursLabels.has(point.row) && isClear(point)).forEach(drawRing);
}

// A wrong label's colour may be like those around it.
function drawRing({x, y}) {
  pen.beginPath();
  pen.arc(x, y, RING, 0, 2 * Math.PI);
  pen.lineWidth = 2;
  pen.stroke();
}

function drawLine(points) {
  pen.beginPath();
  points.forEach(({x, y}) => pen.lineTo(x, y));
  pen.strokeStyle = "#999";
  pen.lineWidth = 1;
  pen.globalCompositeOperation = "destination-over"; // behind what is drawn already
  pen.stroke();
  pen.globalCompositeOperation = "source-over";
}

// Words in a list come before the groups' names, and those before other words.
function drawLabels(points, isClear) {
  const place = labelPlacer();
  const byRow = new Map(points.map(point => [point.row, point]));
  const near = openedAndNeighbours();
  const isUrgent = point => (state.listed ? isClear(point) : near.includes(point.row));
  const isCrowded = points.length > MOST_LABELS;
  state.labels = [];
  pen.textBaseline = "middle";
  pen.lineJoin = "round";
  const urgent = points.filter(isUrgent);
  for (const point of urgent) drawWord(point, place, urgent.length > MOST_LABELS ? 1 : 5);
  for (const group of state.groups) {
    const visible = group.rows.filter(row => byRow.has(row));
    // A name beside a few strays would mislead.
    const point = byRow.get(group.middle) ?? (visible.length > 4 && byRow.get(visible[0]));
    if (point && group.name !== data.unlabelled) drawName(group, point, place);
  }
  if (!state.listed) points.filter(point => !isUrgent(point)).forEach(point => drawWord(point, place, isCrowded ? 1 : 4));
}

// Gives a function that takes the first free box beside a point, within so many lines up or down.
function labelPlacer() {
  const taken = new Set();
  function take({left, top, width, height}) {
    if (left < 0 || top < 0 || left + width > canvas.clientWidth || top + height > canvas.clientHeight) return false;
    const cells = [];
    for (let x = Math.floor(left / CELL); x * CELL < left + width; x++) {
      for (let y = Math.floor(top / CELL); y * CELL < top + height; y++) {
        if (taken.has(x * 4096 + y)) return false;
        cells.push(x * 4096 + y);
      }
    }
    cells.forEach(cell => taken.add(cell));
    return true;
  }
  const tools = byId("tools");
  take({left: 0, top: 0, width: Math.min(tools.offsetLeft + tools.offsetWidth, canvas.clientWidth), height: tools.offsetTop + tools.offsetHeight});
  return ({x, y}, width, height, lines, lefts) => {
    for (let step = 0; step < 2 * lines - 1; step++) {
      const top = y - height / 2 + (step % 2 ? -1 : 1) * Math.ceil(step / 2) * (height + 2);
      const box = lefts.map(left => ({left: x + left, top, width, height})).find(take);
      if (box) return box;
    }
    return null;
  };
}

const shortened = text => (text.length > LONGEST_LABEL ? `${text.slice(0, LONGEST_LABEL - 1)}…` : text);
const WORD_FONT = "13px system-ui, sans-serif";
const wordWidths = [];

function drawWord(point, place, lines) {
  if (state.labels.length >= MOST_LABELS) return;
  const {row} = point;
  const text = shortened(data.words[row]);
  if (wordWidths[row] === undefined) {
    pen.font = WORD_FONT;
    wordWidths[row] = pen.measureText(text).width;
  }
  const width = wordWidths[row] * (row === state.opened ? 1.15 : 1);
  const gap = neighboursLabels.has(row) ? RING + 4 : 6;
  const box = place(point, width, 12, lines, [gap, -gap - width]);
  if (!box) return;
  const middle = box.top + box.height / 2;
  if (Math.abs(middle - point.y) > 15) drawLine([point, {x: box.left > point.x ? box.left : box.left + width, y: middle}]);
  pen.font = row === state.opened ? `bold ${WORD_FONT}` : WORD_FONT;
  pen.strokeStyle = "white";
  pen.lineWidth = 3;
  pen.strokeText(text, box.left, middle);
  pen.fillStyle = colourOf(row);
  pen.fillText(text, box.left, middle);
  state.labels.push({...box, row});
}

function drawName(group, point, place) {
  const text = shortened(group.name);
  pen.font = `bold ${WORD_FONT}`;
  const width = pen.measureText(text).width + 12;
  const box = place(point, width, 20, 3, [-width / 2, 0, -width]);
  if (!box) return;
  pen.globalAlpha = state.listed ? 0.45 : 0.92;
  pen.fillStyle = group.colour;
  pen.beginPath();
  pen.roundRect(box.left, box.top, width, box.height, 6);
  pen.fill();
  pen.globalAlpha = 1;
  pen.fillStyle = "white";
  pen.fillText(text, box.left + 6, box.top + box.height / 2);
  state.labels.push({...box, group});
}
