// The articles, speakers and quotations that the page carries.

const about = JSON.parse(byId("about").textContent);
const articles = [...document.querySelectorAll("script.article")].map((script) => JSON.parse(script.textContent));

const UNNAMED = { name: "No named speaker", colour: "none", also_written: [], merged: [], rank: null };
const speakers = about.speakers.map((speaker, index) => ({ ...speaker, rank: index + 1 }));
const speakersByName = new Map(speakers.map((speaker) => [speaker.name, speaker]));

const KINDS = { direct: "Direct quotation", indirect: "Reported speech", mixed: "Reported, partly direct" };
const GENDERS = new Map([["f", "female"], ["m", "male"]]);

/** A row of `page_rows.Row`, with its article and its speaker in the ranking. */
class Quotation {
  #searchable = null;

  constructor(article, number) {
    about.fields.forEach((field, index) => (this[field] = article.rows[number][index]));
    this.article = article;
    this.number = number;
    this.speaker = speakersByName.get(this.group) ?? UNNAMED;
  }

  get text() {
    return this.piece_places.map((place) => clean(this.article.text.slice(...place))).join(" […] ");
  }

  get sentence() {
    return this.article.text.slice(...this.sentence_place);
  }

  /** The ranked name, or else whatever the article calls the speaker, unless a user took the name away. */
  get who() {
    if (this.corrected) return this.group || this.name || UNNAMED.name;
    return this.group || this.name || this.mention || "No speaker found";
  }

  get isNameDoubtful() {
    return this.doubtful && Boolean(this.group || this.name || this.mention);
  }

  get leastConfidence() {
    return this.corrected ? 1 : Math.min(this.confidence ?? 1, this.name_confidence ?? 1);
  }

  get searchable() {
    this.#searchable ??= folded([this.sentence, this.group, this.name, this.mention].join(" | "));
    return this.#searchable;
  }

  get pieceSpans() {
    return this.piece_places.map(([start, end]) => ({ start, end, quotation: this }));
  }
}

articles.forEach((article, number) => {
  article.number = number;
  article.cells = new Map(Object.entries(article.cells));
  article.title = article.source.title ?? (/^\d+$/.test(article.id) ? `Article ${article.id}` : article.id);
  article.quotations = article.rows.map((_, index) => new Quotation(article, index));
});
const quotations = articles.flatMap((article) => article.quotations);

/** Without case and accents, and with plain spaces and apostrophes. */
function folded(text) {
  const unaccented = text.toLowerCase().normalize("NFD").replace(/[\u0300-\u036f\u00ad]/g, "");
  return unaccented.replace(/\s{2,}|[^\S ]/g, " ").replace(/[‘’]/g, "'");
}

/** Fold the quotations a few at a time while the reader looks at the page, so that the first search is quick. */
function prepareSearch(start = 0) {
  const end = start + 1000;
  quotations.slice(start, end).forEach((quotation) => quotation.searchable);
  if (end < quotations.length) setTimeout(() => prepareSearch(end));
}

