// The details, the lists and the selection. All of the user's text goes through textContent, and so is never markup.
const PAGE = 200; // rows of a list
const fold = text => text.toLowerCase().replaceAll("_", " ").normalize("NFD").replace(/\p{M}/gu, "");
const foldedWords = data.words.map(fold);
const count = number => number.toLocaleString("en");
const colourings = new Map(data.colourings.map(([title, groups]) => {
  const groupsOf = data.words.map(() => []);
  groups.forEach(group => group.rows.forEach(row => groupsOf[row].push(group)));
  return [title, {groups, groupsOf}];
}));
const namesOf = groups => groups.map(({name}) => name).join("; ");

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function entry(text, colour, onclick, note = "") {
  const button = element("button", {className: "entry", onclick}, text, ...(note ? [" ", element("small", {}, note)] : []));
  button.style.setProperty("--colour", colour);
  return button;
}

const wordEntry = (row, note) => entry(data.words[row], colourOf(row), () => goToWord(row), note);
const groupItem = group => element("li", {}, entry(group.name, group.colour, () => showGroup(group), count(group.rows.length)));

function tick(row) {
  const box = element("input", {type: "checkbox", value: row, checked: state.selected.has(row), ariaLabel: `Select ${data.words[row]}`});
  box.onchange = () => select([row], box.checked);
  return box;
}

function goToWord(row) {
  const [x, y] = data.points[row];
  moveTo({zoom: Math.max(state.view.zoom, readableZoom()), x, y});
  openWord(row);
}

function openWord(row) {
  const details = byId("details");
  const hadFocus = details.contains(document.activeElement);
  state.opened = row;
  details.replaceChildren(...(row === null ? [] : detailsOf(row)));
  details.scrollTop = 0;
  if (hadFocus) details.querySelector("input")?.focus();
  redraw();
}

function detailsOf(row) {
  const metadata = [
    ...[...colourings].map(([title, {groupsOf}]) => [title, namesOf(groupsOf[row])]),
    ["its neighbours' label", neighboursLabels.get(row)],
    ...data.columns.map(([title, cells]) => [title, cells[row]]),
  ].filter(([, text]) => text && text !== data.definitions[row]);
  return [
    element("label", {className: "bar"}, tick(row), element("h2", {}, data.words[row])),
    element("p", {}, data.definitions[row]),
    ...metadata.map(([title, text]) => element("p", {}, element("small", {}, `${title}: `), text)),
    element("p", {}, element("small", {}, "nearest: "), ...data.neighbours[row].map(other => wordEntry(other))),
    ...(data.quotes[row] ?? []).map(quoteOf),
  ];
}

const quoteOf = ([source, before, word, after]) =>
  element("blockquote", {dir: "auto"}, before, element("b", {}, word), after, " ", element("small", {}, source));

function showList(title, rows, {groups = [], noteOf = () => ""} = {}) {
  const hadFocus = byId("lists").contains(document.activeElement);
  const members = byId("members");
  function showMore() {
    const next = rows.slice(members.children.length, members.children.length + PAGE);
    members.append(...next.map(row => element("li", {}, tick(row), wordEntry(row, noteOf(row)))));
    byId("more").hidden = members.children.length === rows.length;
  }
  state.listed = new Set(rows);
  byId("title").textContent = `${title}: ${count(rows.length)} ${rows.length === 1 ? "word" : "words"}`;
  byId("groups").replaceChildren(...groups.map(groupItem));
  members.replaceChildren();
  showMore();
  byId("more").onclick = () => {
    const shown = members.children.length;
    showMore();
    members.children[shown].querySelector("button").focus();
  };
  byId("overview").hidden = true;
  byId("list").hidden = false;
  byId("lists").scrollTop = 0;
  if (hadFocus) byId("back").focus();
  redraw();
}

function closeList() {
  const hadFocus = byId("lists").contains(document.activeElement);
  state.listed = null;
  byId("search").value = "";
  byId("overview").hidden = false;
  byId("list").hidden = true;
  if (hadFocus) byId("legend").querySelector("button").focus();
  redraw();
}

function showGroup(group) {
  openWord(null);
  showList(group.name, group.rows);
  fit(group.rows);
}

function showAll() {
  openWord(null);
  closeList();
  moveTo(WHOLE);
}

const showSelection = () => showList("Selected", [...state.selected]);

function select(rows, isWanted) {
  for (const row of rows) state.selected[isWanted ? "add" : "delete"](row);
  for (const box of document.querySelectorAll("input[type=checkbox]")) box.checked = state.selected.has(Number(box.value));
  byId("selection").textContent = `${count(state.selected.size)} selected`;
  for (const id of ["selection", "copy", "save", "clear"]) byId(id).disabled = !state.selected.size;
  byId("status").textContent = "";
  // The browser keeps this over a reload. By then the file may have been made again, with other rows.
  history.replaceState([...state.selected].map(row => data.words[row]), "");
  redraw();
}

const selectionAsTable = () => data.lines[0] + [...state.selected].map(row => data.lines[row + 1]).join("");

function colourBy(title) {
  Object.assign(state, colourings.get(title));
  byId("colouring").value = title;
  byId("legend").replaceChildren(...state.groups.map(groupItem));
  closeList();
  openWord(state.opened);
}

function search() {
  const query = fold(byId("search").value.trim());
  if (!query) return closeList();
  const rows = data.priorities.filter(row => foldedWords[row].includes(query));
  rows.sort((first, second) => foldedWords[first].length - foldedWords[second].length);
  const groups = state.groups.filter(group => fold(group.name).includes(query));
  groups.sort((first, second) => first.name.length - second.name.length);
  showList("Found", rows, {groups});
}

// Of the first group and the first word that were found, the shorter is closer to what was typed.
function openFirstMatch() {
  const firsts = ["groups", "members"].map(id => byId(id).querySelector("button")).filter(Boolean);
  firsts.sort((first, second) => first.firstChild.length - second.firstChild.length);
  if (byId("search").value.trim()) firsts[0]?.click();
}

// Up and Down go to the same control in the next row, and Home and End in the first and last.
function moveInList(event) {
  const controls = [...byId("lists").querySelectorAll(`li ${event.target.localName}`)].filter(control => control.offsetParent);
  const place = controls.indexOf(event.target);
  const next = controls[{ArrowUp: place - 1, ArrowDown: place + 1, Home: 0, End: controls.length - 1}[event.key]];
  if (!next) return;
  event.preventDefault();
  next.focus();
}

byId("search").oninput = search;
byId("search").onkeydown = ({key}) => { if (key === "Enter") openFirstMatch(); };
byId("colouring").onchange = ({target}) => colourBy(target.value);
byId("back").onclick = closeList;
byId("all").onclick = () => select(state.listed, true);
byId("selection").onclick = showSelection;
byId("clear").onclick = () => {
  select([...state.selected], false);
  canvas.focus(); // the button is now disabled
};
byId("lists").onkeydown = moveInList;
byId("copy").onclick = async () => {
  byId("status").textContent = "The browser keeps its clipboard from this page. Use Save.";
  await navigator.clipboard.writeText(selectionAsTable());
  byId("status").textContent = "Copied.";
};
byId("save").onclick = () => {
  const href = URL.createObjectURL(new Blob([selectionAsTable()], {type: "text/tab-separated-values"}));
  element("a", {href, download: "selection.tsv"}).click();
};
byId("doubtful").onclick = () => {
  const rows = [...neighboursLabels.keys()];
  colourBy("label");
  showList("Doubtful labels", rows, {noteOf: row => `${namesOf(state.groupsOf[row])}, among ${neighboursLabels.get(row)}`});
  fit(rows);
};

byId("doubtful").textContent = `◯ Labels that disagree with their neighbours': ${count(neighboursLabels.size)}`;
byId("doubtful").hidden = !colourings.has("label");
byId("doubtful").disabled = !neighboursLabels.size;
byId("colouring").append(...[...colourings.keys()].map(title => element("option", {value: title}, `By ${title}`)));
byId("colouring").hidden = colourings.size < 2;
colourBy(data.colourings[0][0]);
const rowOf = new Map(data.words.map((word, row) => [word, row]));
select((history.state ?? []).filter(word => rowOf.has(word)).map(word => rowOf.get(word)), true);
