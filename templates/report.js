// Conveniences only: the page reads the same without them.

// A figure downloads the drawing that it shows, which the page then need not hold twice.
for (const link of document.querySelectorAll("figure .download")) {
  link.href = link.closest("figure").querySelector("img").src;
  link.hidden = false;
}

// Parts have the same anchors in every language, so the other page opens where this one was being read.
const parts = [...document.querySelectorAll("main :is(h2, h3, h4, figure, .table)[id]")];
function place() {
  const top = document.querySelector(".links").offsetHeight + 40;
  const own = parts.filter((part) => !part.id.startsWith("notes-"));
  return own.findLast((part) => part.getBoundingClientRect().top <= top);
}
for (const link of document.querySelectorAll(".links [hreflang]")) {
  for (const event of ["click", "pointerdown"]) link.addEventListener(event, () => (link.hash = place()?.id ?? ""));
}

// Halves save paper. On a screen they are one table, which sorts as one.
for (const frame of document.querySelectorAll(".halves")) {
  const [first, ...others] = frame.querySelectorAll("table");
  for (const other of others) {
    first.tBodies[0].append(...other.tBodies[0].rows);
    other.parentElement.remove();
  }
}

const { lang, dataset } = document.documentElement;
const collator = new Intl.Collator(lang, { numeric: true });

function cellAt(row, column) {
  let end = 0;
  return [...row.cells].find((cell) => (end += cell.colSpan) > column);
}

// A cell's first number, or its text. Null if it has neither.
function keyOf(cell) {
  if (!cell || cell.matches(".text")) return cell?.textContent.trim() || null;
  const exact = cell.querySelector("data");
  if (exact) return Number(exact.value);
  const [, less, minus, digits] = cell.textContent.match(/(<\s*)?(−)?(\d(?:[.,\u00a0\u202f]?\d)*)/) ?? [];
  if (!digits) return null;
  const number = Number(digits.split(dataset.decimal).map((part) => part.replace(/\D/g, "")).join("."));
  return (minus ? -number : number) / (less ? 2 : 1);
}

function compare(a, b, sign) {
  if (a === null || b === null) return (a === null) - (b === null);
  return sign * (typeof a === "number" && typeof b === "number" ? a - b : collator.compare(a, b));
}

// Clicks on a heading sort one way, then the other, then not at all. Averages and the baseline stay last.
for (const table of document.querySelectorAll(".table:not(.matrix, .confusion) table:has(thead)")) {
  const body = table.tBodies[0];
  const all = [...(body?.rows ?? [])];
  const end = all.findIndex((row) => row.matches(".rule, .baseline"));
  const rows = end < 0 ? all : all.slice(0, end);
  if (rows.length < 2) continue;
  const heads = [...table.tHead.lastElementChild.cells];
  let next = 0;
  for (const head of heads) {
    const column = next;
    next += head.colSpan;
    if (head.matches(".plot") || !head.textContent.trim()) continue;
    const orders = head.matches(".text") ? ["ascending", "descending", null] : ["descending", "ascending", null];
    const button = document.createElement("button");
    button.append(...head.childNodes);
    head.append(button);
    head.addEventListener("click", () => {
      const order = orders[(orders.indexOf(head.ariaSort) + 1) % orders.length];
      for (const other of heads) other.ariaSort = other === head ? order : null;
      const keys = new Map(rows.map((row) => [row, keyOf(cellAt(row, column))]));
      const sign = order === "ascending" ? 1 : -1;
      body.prepend(...(order ? rows.toSorted((a, b) => compare(keys.get(a), keys.get(b), sign)) : rows));
    });
  }
}
