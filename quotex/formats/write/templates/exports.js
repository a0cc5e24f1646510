// Taking quotations away: one to the clipboard, or all that are shown to a CSV file.

/** A quotation with its speaker and source. Only a speaker's own words get quotation marks. */
function withSource(quotation) {
  const { article } = quotation;
  const said = quotation.kind === "direct" ? `“${quotation.text}”` : `${quotation.text} [reported speech]`;
  const speaker = [quotation.who, quotation.role, quotation.affiliation].filter(Boolean).join(", ");
  const doubt = quotation.doubtful ? " [doubtful: check the article]" : "";
  const source = [article.title, article.source.outlet, article.source.date, article.source.url];
  return `${said}\n— ${speaker}${doubt}\n${[...new Set(source.filter(Boolean))].join(", ")}`;
}

function copyButton(quotation) {
  const label = "Copy with source";
  async function copy({ currentTarget: pressed }) {
    try {
      await navigator.clipboard.writeText(withSource(quotation));
    } catch {
      prompt("The browser keeps its clipboard from this page. Copy from here:", withSource(quotation));
      return;
    }
    pressed.textContent = "Copied";
    setTimeout(() => (pressed.textContent = label), 2000);
  }
  return button({ class: "copy", "aria-live": "polite", onclick: copy }, label);
}

// The names and the order are those of the sheet that `quotex extract` writes.
const FIRST_COLUMNS = [
  ["document", (quotation) => quotation.article.id],
  ["kind", (quotation) => quotation.kind],
  ["text", (quotation) => quotation.text],
  ["speaker", (quotation) => quotation.mention],
  ["speaker_name", (quotation) => quotation.name],
  ["cue", (quotation) => quotation.cue],
  ["sentence", (quotation) => clean(quotation.sentence)],
  ...["start", "end", "confidence"].map((field) => [field, (quotation) => quotation[field]]),
];
const LAST_COLUMNS = ["name_confidence", "type", "role", "affiliation", "gender", "group"].map((field) => [
  `speaker_${field}`,
  (quotation) => quotation[field],
]);

function csvColumns() {
  const taken = new Set([...FIRST_COLUMNS, ...LAST_COLUMNS].map(([name]) => name));
  const passed = [];
  for (const column of new Set(articles.flatMap((article) => [...article.cells.keys()]))) {
    let name = column;
    while (taken.has(name.toLowerCase())) name = about.passedPrefix + name;
    taken.add(name.toLowerCase());
    passed.push([name, (quotation) => quotation.article.cells.get(column)]);
  }
  return [...FIRST_COLUMNS, ...passed, ...LAST_COLUMNS];
}

/** An apostrophe goes before whatever a spreadsheet would take for a formula. */
function csvCell(value) {
  const text = String(value ?? "");
  const isFormula = /^\s*[=+\-@]|^[\t\r]/.test(text) && !/^-[\d.,]+$/.test(text);
  return `"${isFormula ? "'" : ""}${text.replaceAll('"', '""')}"`;
}

function download(shown) {
  const columns = csvColumns();
  const header = columns.map(([name]) => name);
  const rows = shown.map((quotation) => columns.map(([, valueOf]) => valueOf(quotation)));
  const lines = [header, ...rows].map((cells) => cells.map(csvCell).join(",") + "\r\n");
  const address = URL.createObjectURL(new Blob(["\ufeff", ...lines], { type: "text/csv" }));
  element("a", { href: address, download: "quotations.csv" }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

