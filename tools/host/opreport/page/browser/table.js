// SPDX-License-Identifier: GPL-2.0
// Draws and sorts the table of functions.
//
// A row is an object with a `func` and some figures. A field is a column of those figures:
//
//   key, title      the row's member, and the heading
//   text(row)       what the cell says
//   className       optional; "bar" draws the figure, a percentage, as a bar
//   rowClass(row)   optional; a further class for one cell
//   sortValue(row)  optional; what to sort by, if not the figure itself

const FIRST_ROWS = 100;
const MORE_ROWS = 1000;
const NAME_FIELDS = [
  { key: "name", title: "Function", sortValue: (row) => row.func.name },
  { key: "image", title: "Image", sortValue: (row) => row.func.image },
];

class FunctionTable {
  // Calls `onPick` after a click on a row has set or cleared `picked`, a function.
  constructor(onPick) {
    this.onPick = onPick;
    this.picked = null;
    byId("more").onclick = () => {
      this.rowLimit += MORE_ROWS;
      this.drawRows();
    };
  }

  // `shown` is a Profile or a Comparison. The rows appear at the next call of filter().
  show(shown) {
    this.figures = shown.fields;
    this.rows = shown.rows.filter((row) => row.func.isCode);
    const fields = [...this.figures, ...NAME_FIELDS];
    if (!fields.some((field) => field.key === this.sortKey))
      Object.assign(this, { sortKey: shown.firstSortKey, descending: true });
    byId("headings").replaceChildren(...fields.map((field) => this.drawHeading(field)));
    this.sort(fields.find((field) => field.key === this.sortKey));
  }

  // Shows only the functions in the Set `wanted`, or all if it is null.
  filter(wanted) {
    this.wanted = wanted;
    this.rowLimit = FIRST_ROWS;
    this.drawRows();
  }

  sort({ key, sortValue = (row) => row[key] }) {
    const sign = this.descending ? -1 : 1, compare = (a, b) => (a > b) - (a < b);
    this.rows.sort((a, b) => sign * compare(sortValue(a), sortValue(b)) ||
                             b.total - a.total || compare(a.func.name, b.func.name));
    for (const heading of byId("headings").children) {
      heading.removeAttribute("aria-sort");
      if (heading.dataset.key === key)
        heading.setAttribute("aria-sort", this.descending ? "descending" : "ascending");
    }
  }

  drawHeading(field) {
    const isFigure = this.figures.includes(field);
    const heading = element("th", "", isFigure ? `figure ${field.className ?? ""}` : field.key);
    heading.dataset.key = field.key;
    heading.append(element("button", field.title));
    heading.onclick = () => {
      this.descending = field.key === this.sortKey ? !this.descending : isFigure;
      this.sortKey = field.key;
      this.sort(field);
      this.drawRows();
    };
    return heading;
  }

  drawRow(row) {
    const line = Object.assign(element("tr"), { func: row.func });
    for (const { key, text, className = "", rowClass } of this.figures) {
      const cell = element("td", text(row), `figure ${className} ${rowClass?.(row) ?? ""}`);
      cell.style.setProperty("--share", `${row[key]}%`);
      line.append(cell);
    }
    const name = element("td", "", row.func.inlined ? "name inlined" : "name");
    name.append(Object.assign(element("button"), { title: row.func.wholeName }));
    line.append(name, element("td", row.func.image, "image"));
    line.onclick = () => {
      this.picked = row.func === this.picked ? null : row.func;
      this.showPicked();
      this.onPick();
    };
    return line;
  }

  // Writes the names: the picked function's in full, and the others shortened.
  showPicked() {
    for (const line of byId("functions").children) {
      const isPicked = line.func === this.picked, button = line.querySelector("button");
      line.classList.toggle("picked", isPicked);
      button.setAttribute("aria-pressed", isPicked);
      button.textContent = isPicked ? line.func.wholeName : line.func.name;
    }
  }

  drawRows() {
    const rows = this.wanted ? this.rows.filter((row) => this.wanted.has(row.func)) : this.rows;
    const lines = rows.slice(0, this.rowLimit).map((row) => this.drawRow(row));
    const more = Math.min(rows.length - lines.length, MORE_ROWS);
    byId("functions").replaceChildren(...lines);
    this.showPicked();
    byId("more").hidden = !more;
    byId("more").textContent = `Show ${formatCount(more)} more of ${formatCount(rows.length)}`;
  }
}
