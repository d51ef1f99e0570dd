// Sorts and filters the table of lessons. The page is whole without this script, so the controls
// appear only once it runs. It moves and hides rows, and never makes markup from text.
"use strict";
(() => {
  const FIRST_ROWS = 100;
  const table = document.getElementById("lessons");
  if (!table) return;
  const [controls, words, kind, standing, shown, more] =
    ["controls", "words", "kind", "standing", "shown", "more"].map((id) => document.getElementById(id));
  const heads = [...table.tHead.rows[0].cells];
  const body = table.tBodies[0];
  const collator = new Intl.Collator(undefined, { numeric: true });
  const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const count = (number) => number.toLocaleString("en");
  const lessons = [...body.rows].map((row) => ({ row, text: fold(row.cells[0].textContent) }));
  let limit = FIRST_ROWS;

  function filter() {
    const wanted = fold(words.value).split(/\s+/);
    let matches = 0;
    for (const { row, text } of lessons) {
      const fits =
        wanted.every((word) => text.includes(word)) &&
        (!kind.value || row.dataset.kind === kind.value) &&
        (!standing.value || row.dataset.standing.split(",").includes(standing.value));
      if (fits) matches += 1;
      row.hidden = !fits;
      row.classList.toggle("beyond", fits && matches > limit);
    }
    shown.textContent = matches
      ? `Showing ${count(Math.min(matches, limit))} of ${count(lessons.length)}`
      : "No lesson matches.";
    more.textContent = `Show all ${count(matches)}`;
    more.hidden = matches <= limit;
  }

  // Words start from A, and numbers and dates from the highest. An empty cell is always last.
  function sort(head) {
    const type = head.dataset.sort;
    const before = head.getAttribute("aria-sort");
    const ascending = before ? before === "descending" : type === "text";
    for (const other of heads) other.removeAttribute("aria-sort");
    head.setAttribute("aria-sort", ascending ? "ascending" : "descending");
    for (const lesson of lessons) {
      const cell = lesson.row.cells[head.cellIndex];
      lesson.key = cell.dataset.value ?? cell.firstChild?.textContent ?? "";
    }
    const compare = type === "number" ? (a, b) => a - b : collator.compare;
    lessons.sort(({ key: a }, { key: b }) => {
      if (a === "" || b === "") return (a === "") - (b === "");
      return ascending ? compare(a, b) : compare(b, a);
    });
    body.replaceChildren();
    for (const { row } of lessons) body.append(row);
    filter();
  }

  for (const head of heads) {
    const button = document.createElement("button");
    button.append(...head.childNodes);
    button.addEventListener("click", () => sort(head));
    head.append(button);
  }
  controls.addEventListener("input", filter);
  more.addEventListener("click", () => {
    // The button goes, so the keyboard carries on from the first row that it brought.
    const next = body.querySelector(".beyond");
    limit = Infinity;
    filter();
    next.tabIndex = -1;
    next.focus();
  });
  for (const link of document.querySelectorAll("a[data-standing]")) {
    link.addEventListener("click", () => {
      words.value = kind.value = "";
      standing.value = link.dataset.standing;
      filter();
    });
  }
  controls.hidden = false;
  filter();
})();
