// Shows one dataset at a time, and draws its charts from the JSON beside each. All text goes in by textContent.
"use strict";

const AXIS = { automargin: true, fixedrange: true, gridcolor: "#edf0f5", zerolinecolor: "#cfd6e2", exponentformat: "B", separatethousands: true, ticklabelstandoff: 4 };
const LAYOUT = {
  font: { family: getComputedStyle(document.body).fontFamily, size: 12, color: "#4a5568" },
  margin: { l: 8, r: 8, t: 8, b: 8 },
  legend: { orientation: "h", x: 0, y: 1.02, yanchor: "bottom", traceorder: "normal" },
  hoverlabel: { namelength: -1, bgcolor: "#fff", bordercolor: "#cfd6e2", font: { color: "#1b2434" } },
  dragmode: false,
};

function draw(card) {
  const chart = JSON.parse(card.querySelector("script").textContent);
  const chosen = Array.from(card.querySelectorAll("select"), (select) => select.value).join(",");
  const figure = chart.figures[chosen] ?? { data: [], note: "Nothing was scored for this choice." };
  const layout = { ...structuredClone(LAYOUT), ...chart.layout, ...figure.layout };
  layout.xaxis = { ...AXIS, ...layout.xaxis };
  layout.yaxis = { ...AXIS, ...layout.yaxis };
  // On a touch screen, dragging has to scroll the page.
  if (matchMedia("(pointer: coarse)").matches) layout.dragmode = false;
  const plot = card.querySelector(".plot");
  plot.style.height = `${layout.height}px`;
  card.querySelector(".figure-note").textContent = figure.note ?? "";
  const traces = figure.data.map((trace) => ({ x: figure.x, ...trace }));
  Plotly.react(plot, traces, layout, { displayModeBar: false, responsive: true, showTips: false });
}

function showTab() {
  const tabs = Array.from(document.querySelectorAll(".dataset"));
  const shown = tabs.find((tab) => `#${tab.dataset.tab}` === location.hash) ?? tabs[0];
  for (const tab of tabs) tab.hidden = tab !== shown;
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.hash === `#${shown.dataset.tab}` ? "page" : null;
  }
  shown?.querySelectorAll(".chart").forEach(draw);
}

document.addEventListener("change", ({ target }) => {
  const card = target.closest(".card");
  if (card.matches(".chart")) draw(card);
  for (const view of card.querySelectorAll("[data-view]")) view.hidden = view.dataset.view !== target.value;
});
window.addEventListener("hashchange", showTab);
showTab();
