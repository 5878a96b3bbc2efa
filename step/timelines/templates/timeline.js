"use strict";
const all = (selector) => [...document.querySelectorAll(selector)];
const form = document.querySelector("form");
const search = form.querySelector("[type=search]");
const opener = form.querySelector(".open");
const entries = all("details");
const bars = all(".axis button");
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const shown = new Uint8Array(entries.length).fill(1);
let texts;

function hide(element, isHidden) {
  if (element.hidden !== isHidden) element.hidden = isHidden;
}

function redrawAxis() {
  const counts = bars.map(({ dataset }) =>
    shown.subarray(dataset.first, dataset.stop).reduce((sum, one) => sum + one, 0));
  const tallest = Math.max(1, ...counts);
  bars.forEach((bar, number) => {
    bar.firstElementChild.style.height = `${100 * Math.sqrt(counts[number] / tallest)}%`;
    bar.title = `${bar.dataset.name}: ${counts[number]}`;
  });
}

function filter() {
  const words = folded(search.value).split(/\s+/).filter(Boolean);
  const statuses = new Set(all("form [value]:checked").map((box) => box.value));
  if (words.length) texts ??= entries.map((entry) => folded(entry.textContent));
  const kept = new Map();
  let count = 0;
  entries.forEach((entry, number) => {
    const isShown = statuses.has(entry.className) && words.every((w) => texts[number].includes(w));
    count += shown[number] = isShown;
    hide(entry, !isShown);
    if (isShown) kept.set(entry.parentNode, (kept.get(entry.parentNode) ?? 0) + 1);
  });
  const holders = new Set();
  for (const [some, own] of kept) {
    some.style.setProperty("--count", own);
    for (let each = some; each && !holders.has(each); each = each.parentNode) holders.add(each);
  }
  for (const each of all("main section, .some")) hide(each, !holders.has(each));
  form.querySelector("output").value = count === entries.length ? "" :
    `${count.toLocaleString("en")} of ${entries.length.toLocaleString("en")} entries shown`;
  redrawAxis();
}

function setOpen(some, isOpen) {
  for (const entry of some) entry.open = isOpen;
}

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", ({ target }) =>
  target === opener ? setOpen(entries, opener.checked) : filter());
for (const bar of bars) {
  bar.addEventListener("click", () => entries[shown.indexOf(1, bar.dataset.first)]?.scrollIntoView());
}

let closed = [];
addEventListener("beforeprint", () => setOpen(closed = entries.filter((e) => !e.open), true));
addEventListener("afterprint", () => setOpen(closed, false));
