// The ranking as a bar chart: one column of bars, or one for each value of the facet that is compared.

/** Each speaker's counts among some quotations: the named, the most quoted first, and the unnamed apart. */
function tallies(counting, compared) {
  const bySpeaker = new Map();
  for (const quotation of counting) {
    const { speaker } = quotation;
    if (!bySpeaker.has(speaker)) {
      bySpeaker.set(speaker, { speaker, quotations: 0, doubtful: 0, words: 0, articles: new Set(), parts: new Map() });
    }
    const tally = bySpeaker.get(speaker);
    tally.quotations += 1;
    if (quotation.doubtful) tally.doubtful += 1;
    tally.words += quotation.words;
    tally.articles.add(quotation.article);
    if (compared) increase(tally.parts, compared.of(quotation));
  }
  const named = [...bySpeaker.values()].filter((tally) => tally.speaker !== UNNAMED);
  named.sort((a, b) => b.quotations - a.quotations || a.speaker.rank - b.speaker.rank);
  return { named, unnamed: bySpeaker.get(UNNAMED) };
}

function increase(counts, key) {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}

/** The scale is the named speakers'. All the unnamed together may pass it by far, and then have only their number. */
function bar(count, longest) {
  const length = element("span", { class: "length" });
  length.style.width = `${(100 * count) / longest}%`;
  const drawn = element("span", { class: "bar" }, count <= longest && length);
  return [element("span", { class: "count" }, numbers.format(count)), drawn];
}

function speakerCell(tally) {
  const { speaker } = tally;
  const name = speakerButton(speaker);
  name.setAttribute("aria-pressed", String(speaker === view.speaker));
  const role = roleOf(speaker) || (speaker.type === "person" ? null : speaker.type);
  const also = speaker.also_written.length > 0 && `also ${speaker.also_written.join(", ")}`;
  const sizes = [counted(tally.articles.size, "article"), counted(tally.words, "word")];
  if (tally.doubtful) sizes.push(`${numbers.format(tally.doubtful)} doubtful`);
  const lines = [role, also].filter(Boolean).map((line) => element("small", {}, isolated(line)));
  return element("th", { scope: "row" }, name, lines, element("small", {}, dotted(sizes.map(unbroken))));
}

function totalCell(tally, longest) {
  const onclick = () => chooseSpeaker(tally.speaker);
  const measure = element("div", { class: "measure" }, bar(tally.quotations, longest));
  return element("td", { class: "total", onclick }, measure);
}

function partCell(tally, compared, value, longest) {
  const count = tally.parts.get(value);
  if (!count) return element("td", { class: "nothing" }, element("div", { class: "count" }, "0"));
  function onclick() {
    compared.chosen = value;
    chooseSpeaker(tally.speaker);
  }
  const label = `${tally.speaker.name}, ${value}: ${counted(count, "quotation")}`;
  return element("td", {}, button({ class: "measure", "aria-label": label, onclick }, bar(count, longest)));
}

/** The compared values that get a column, in their own order, with their totals; and how many there are in all. */
function comparedColumns(counting, compared) {
  const totals = new Map();
  for (const quotation of counting) increase(totals, compared.of(quotation));
  const largest = new Map([...totals].sort((a, b) => b[1] - a[1]).slice(0, MOST_VALUES));
  return { values: compared.values.filter((value) => largest.has(value)), totals };
}

function drawChart(counting, compared, limit) {
  const { named, unnamed } = tallies(counting, compared);
  const drawn = [...named.slice(0, limit), unnamed].filter(Boolean);
  const notes = named.length > limit ? [`The first ${limit} of ${counted(named.length, "named speaker")}.`] : [];
  const heading = (...words) => element("th", { scope: "col" }, words);
  let headings;
  let cellsOf;
  if (compared) {
    const { values, totals } = comparedColumns(counting, compared);
    const longest = named.slice(0, limit).reduce((most, tally) => Math.max(most, ...tally.parts.values()), 1);
    const total = (value) => element("small", {}, `${numbers.format(totals.get(value))} in all`);
    headings = values.map((value) => heading(isolated(value), total(value)));
    cellsOf = (tally) => values.map((value) => partCell(tally, compared, value, longest));
    if (totals.size > values.length) notes.push(`The ${values.length} largest of ${counted(totals.size, "column")}.`);
  } else {
    const longest = named[0]?.quotations ?? 1;
    headings = [heading("Quotations")];
    cellsOf = (tally) => [totalCell(tally, longest)];
  }
  const row = (tally) => element("tr", { class: colourOf(tally.speaker) }, speakerCell(tally), cellsOf(tally));
  const head = element("thead", {}, element("tr", {}, heading("Speaker"), headings));
  fill(byId("chart"), [head, element("tbody", {}, drawn.map(row))]);
  // Bars share one scale only if their columns, and the numbers before them, have one width.
  const most = drawn.reduce((count, tally) => Math.max(count, tally.quotations), 1);
  byId("chart").style.setProperty("--columns", headings.length);
  byId("chart").style.setProperty("--digits", numbers.format(most).length);
  byId("chart-note").textContent = notes.join(" ");
  byId("more-speakers").hidden = named.length <= limit;
  document.body.classList.toggle("comparing", Boolean(compared));
}

