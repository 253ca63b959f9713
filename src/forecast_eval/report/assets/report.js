// Shows one tab at a time, and draws its charts from the JSON beside each. All text goes in by textContent.
"use strict";

const AXIS = { automargin: true, fixedrange: true, gridcolor: "#edf0f5", zerolinecolor: "#cfd6e2", exponentformat: "B", separatethousands: true, ticklabelstandoff: 4 };
const LAYOUT = {
  font: { family: getComputedStyle(document.body).fontFamily, size: 12, color: "#4a5568" },
  margin: { l: 8, r: 8, t: 8, b: 8 },
  legend: { orientation: "h", x: 0, y: 1.02, yanchor: "bottom", traceorder: "normal" },
  hoverlabel: { namelength: -1, bgcolor: "#fff", bordercolor: "#cfd6e2", font: { color: "#1b2434" } },
  dragmode: false,
};

const NOTHING = "Nothing was scored for this choice.";
const NO_MATCH = "No listed series has that in its name.";

const tabs = Array.from(document.querySelectorAll(".tab"));
const all = (root, selector) => Array.from(root.querySelectorAll(selector));
const isPrinting = () => document.documentElement.matches(".printing");
const chartOf = (card) => JSON.parse(card.querySelector("script").textContent);

function draw(card, chosen) {
  const chart = chartOf(card);
  const figure = chart.figures[chosen] ?? { data: [], note: chart.names.length ? NO_MATCH : NOTHING };
  const traces = figure.data.map((trace) => ({ x: figure.x, ...structuredClone(chart.styles[trace.like]), ...trace }));
  const layout = { ...structuredClone(LAYOUT), ...chart.layout, ...figure.layout };
  layout.xaxis = { ...AXIS, visible: traces.length > 0, ...layout.xaxis };
  layout.yaxis = { ...AXIS, visible: traces.length > 0, ...layout.yaxis };
  // Room for the label of the longest bar.
  const labels = traces.flatMap((trace) => (trace.type === "bar" ? trace.text : []));
  layout.margin.r = 12 + 8 * Math.max(0, ...labels.map((label) => label.length));
  if (isPrinting()) layout.font.size = 9;
  // On a touch screen, dragging has to scroll the page.
  if (matchMedia("(pointer: coarse)").matches) layout.dragmode = false;
  const plot = card.querySelector(".plot");
  plot.style.height = `${layout.height}px`;
  layout.width = plot.clientWidth;
  card.querySelector(".figure-note").textContent = figure.note ?? "";
  Plotly.react(plot, traces, layout, { displayModeBar: false, showTips: false });
}

// A table that is wider than its card becomes a block for each row, with the headings beside the values.
function fit(box) {
  box.classList.remove("stacked");
  if (box.scrollWidth <= box.clientWidth) return;
  const headings = all(box, "th").map((heading) => heading.textContent);
  for (const cell of all(box, "td")) cell.dataset.label = headings[cell.cellIndex];
  box.classList.add("stacked");
}

function show(card) {
  const chosen = all(card, "select").map((select) => select.value).join(",");
  if (card.matches(".chart")) draw(card, chosen);
  const views = all(card, "[data-view]");
  for (const view of views) view.hidden = view.dataset.view !== chosen;
  if (views.length) card.querySelector(".no-view").hidden = views.some((view) => !view.hidden);
  all(card, ".scroll").forEach(fit);
}

// Narrows the list to the names that hold the text, and shows the one that equals it, or else the first.
function search(card, text) {
  const { names, choices } = chartOf(card);
  const wanted = text.trim().toLowerCase();
  const select = card.querySelector("select");
  const found = [...names.keys()].filter((index) => names[index].toLowerCase().includes(wanted));
  select.replaceChildren(...found.map((index) => new Option(choices.Series[index], index)));
  select.value = found.find((index) => names[index] === text) ?? found.find((index) => names[index].toLowerCase() === wanted) ?? found[0];
  show(card);
}

// On paper, the overview is followed by every dataset.
function showTabs() {
  const current = tabs.find((tab) => `#${tab.dataset.tab}` === location.hash) ?? tabs[0];
  const showsAll = isPrinting() && current.dataset.tab === "overview";
  for (const tab of tabs) tab.hidden = tab !== current && !showsAll;
  for (const link of all(document, "nav a")) link.ariaCurrent = link.hash === `#${current.dataset.tab}` ? "page" : null;
  all(document, ".tab:not([hidden]) .card").forEach(show);
}

// Charts are drawn in pixels, so the page takes the paper's layout before the browser does.
function setPrinting(isOn) {
  document.documentElement.classList.toggle("printing", isOn);
  document.querySelector("footer details").open = isOn;
  showTabs();
}

document.addEventListener("input", ({ target }) => {
  const card = target.closest(".card");
  if (target.type === "search") search(card, target.value);
  else show(card);
});
document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-series]")) return;
  const card = target.closest(".tab").querySelector(".chart");
  for (const input of all(card, "input")) input.value = target.dataset.series;
  search(card, target.dataset.series);
  card.scrollIntoView({ block: "nearest" });
});
let width = innerWidth;
addEventListener("resize", () => {
  if (width !== innerWidth) showTabs();
  width = innerWidth;
});
addEventListener("hashchange", () => {
  showTabs();
  scrollTo(0, 0);
});
addEventListener("beforeprint", () => setPrinting(true));
addEventListener("afterprint", () => setPrinting(false));
showTabs();
