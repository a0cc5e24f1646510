// Which quotations the reader has asked for, and in what order.

const MOST_VALUES = 60; // a column with more is no use as a menu
const NOT_GIVEN = "(not given)";
const ISO_DATE = /^\d{4}-\d\d-\d\d/;
const PHRASE_OR_WORD = /["“]([^"”]+)["”]?|[^\s"“”]+/g;
const inNumberOrder = new Intl.Collator("en", { numeric: true }).compare;

/** Something to filter and compare by. `valueOf` gives a quotation's value, or nothing. */
function facet(name, valueOf, missing = NOT_GIVEN) {
  const of = (quotation) => String(valueOf(quotation) ?? "").trim() || missing;
  const values = [...new Set(quotations.map(of))].sort(inNumberOrder);
  values.sort((a, b) => Number(a === missing) - Number(b === missing));
  return { name, of, values, chosen: "" };
}

function genderFacet() {
  return facet("Gender", (quotation) => GENDERS.get(quotation.gender) ?? quotation.gender, "(not marked)");
}

/** One for each column of `--by`. With several columns, the first is all of them together. */
function askedFacets() {
  const each = about.by.map((name, index) => {
    if (name === "speaker_gender") return genderFacet();
    if (name === "speaker_type") return facet("Type", (quotation) => quotation.type);
    return facet(name, (quotation) => quotation.article.splits[index][quotation.number]);
  });
  if (each.length < 2) return each;
  const names = each.map((part) => part.name).join(" and ");
  return [facet(names, (quotation) => each.map((part) => part.of(quotation)).join(", ")), ...each];
}

/** The user's columns whose values recur, such as an outlet or a section. */
function recurringColumns() {
  const valuesOf = new Map();
  for (const article of articles) {
    for (const [column, value] of article.cells) {
      if (!valuesOf.has(column)) valuesOf.set(column, new Set());
      valuesOf.get(column).add(value);
    }
  }
  const isOutlet = (column) => articles.every((article) => article.cells.get(column) === article.source.outlet);
  const recurs = (column) => valuesOf.get(column).size <= Math.min(MOST_VALUES, articles.length / 2);
  return [...valuesOf.keys()].filter((column) => recurs(column) || isOutlet(column));
}

function isoDate(article) {
  return ISO_DATE.exec(article.source.date ?? "")?.[0];
}

function allFacets() {
  const asked = askedFacets();
  const others = [
    facet("Kind", (quotation) => KINDS[quotation.kind]),
    facet("Doubt", (quotation) => (quotation.doubtful ? "Doubtful" : "Not doubtful")),
    ...recurringColumns().map((column) => facet(column, (quotation) => quotation.article.cells.get(column))),
    facet("Type", (quotation) => quotation.type),
    genderFacet(),
  ];
  if (!about.by.some((name) => name.endsWith("month"))) {
    others.push(facet("Month", (quotation) => isoDate(quotation.article)?.slice(0, 7)));
  }
  const isNew = (other) => asked.every((given) => given.name !== other.name);
  return [...asked, ...others.filter((other) => other.values.length > 1 && isNew(other))];
}

const facets = allFacets();

/** Each order's name, and how it compares two quotations. */
const ORDERS = new Map([
  ["By article", null],
  ["Least sure first", (a, b) => a.leastConfidence - b.leastConfidence],
]);
if (articles.some(isoDate)) {
  const days = articles.map((article) => Date.parse(isoDate(article)) || 0);
  ORDERS.set("Newest first", (a, b) => days[b.article.number] - days[a.article.number]);
}

/** The quotations that pass the search and every filter but `ignored`, whoever their speaker. */
function matching(search, ignored) {
  const terms = [...folded(search).matchAll(PHRASE_OR_WORD)].map((match) => match[1] ?? match[0]);
  const chosen = facets.filter((item) => item.chosen && item !== ignored);
  return quotations.filter(
    (quotation) =>
      chosen.every((item) => item.of(quotation) === item.chosen) &&
      terms.every((term) => quotation.searchable.includes(term)),
  );
}

