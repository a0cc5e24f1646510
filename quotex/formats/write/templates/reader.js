// One article, with its quotations marked. Tapping one, or reaching it with Tab, shows its details.

const reader = byId("reader");
const partsOf = new Map(); // for each quotation of the open article: its label, then its marks

/** The speaker's name before a quotation. The style sheet draws it, so that copied text is the article's alone. */
function label(quotation) {
  const name = quotation.who + (quotation.isNameDoubtful ? "?" : "");
  const show = () => showDetails(quotation);
  return button({
    class: `label ${colourOf(quotation.speaker)} ${quotation.doubtful ? "doubtful" : ""}`,
    "data-name": name,
    "aria-label": `${KINDS[quotation.kind]}: ${name}`,
    onfocus: show,
    onclick: show,
  });
}

/** A quotation's pieces with their quotation marks, so that its label stands before the opening one. */
function withMarks(quotation) {
  const { text } = quotation.article;
  return quotation.pieceSpans.map((span) => {
    const hasMarks = quotation.kind === "direct" && /["“«‘']/.test(text.charAt(span.start - 1));
    if (!hasMarks) return span;
    const isClosed = /["”»’']/.test(text.charAt(span.end));
    return { ...span, start: span.start - 1, end: isClosed ? span.end + 1 : span.end };
  });
}

function markedArticle(article) {
  partsOf.clear();
  const parts = [];
  const mentions = article.quotations.map((quotation) => quotation.mention_place).filter(Boolean);
  const spans = [...article.quotations.flatMap(withMarks), ...mentions.map(([start, end]) => ({ start, end }))];
  for (const { start, end, covering } of stretches(0, article.text.length, spans)) {
    const words = article.text.slice(start, end);
    const quoted = covering.map((span) => span.quotation).filter(Boolean);
    if (quoted.length === 0) {
      parts.push(covering.length ? element("b", {}, words) : words);
      continue;
    }
    const mark = markFor(quoted.at(-1), words);
    mark.onclick = () => showDetails(quoted.at(-1));
    for (const quotation of quoted) {
      if (!partsOf.has(quotation)) {
        parts.push(label(quotation));
        partsOf.set(quotation, [parts.at(-1)]);
      }
      partsOf.get(quotation).push(mark);
    }
    parts.push(mark);
  }
  return parts;
}

function showDetails(quotation) {
  reader.querySelectorAll(".current").forEach((part) => part.classList.remove("current"));
  partsOf.get(quotation)?.forEach((part) => part.classList.add("current"));
  const details = byId("details");
  details.className = quotation?.doubtful ? "doubtful" : "";
  details.hidden = !quotation;
  if (quotation) fill(details, [element("div", {}, attribution(quotation), facts(quotation)), copyButton(quotation)]);
}

/** The nearest quotation shown that is in another article, going back (-1) or on (1). */
function neighbour(article, direction) {
  const readable = view.shown.filter((quotation) => quotation.article.has_text);
  const order = [...new Set(readable.map((quotation) => quotation.article))];
  const other = order[order.indexOf(article) + direction];
  return readable.find((quotation) => quotation.article === other);
}

function drawArticle(article, quotation) {
  for (const [id, direction] of [["previous", -1], ["next", 1]]) {
    const other = neighbour(article, direction);
    byId(id).disabled = !other;
    byId(id).onclick = () => openArticle(other.article, other);
  }
  const name = article.source.title && isolated(article.id);
  const inArticle = new Set(article.quotations.map((item) => item.speaker));
  const sure = new Set([UNNAMED, ...article.quotations.filter((item) => !item.doubtful).map((item) => item.speaker)]);
  fill(byId("reader-title"), [article.title]).lang = article.lang ?? "";
  fill(byId("reader-source"), dotted([...sourceParts(article), name && element("span", {}, "document ", name)]));
  fill(byId("key"), [...inArticle].map((speaker) => speakerButton(speaker, speaker.name, !sure.has(speaker))));
  fill(byId("text"), markedArticle(article)).lang = article.lang ?? "";
  if (!reader.open) reader.showModal();
  reader.querySelector("article").scrollTop = 0;
  showDetails(quotation);
  const target = partsOf.get(quotation)?.[0] ?? byId("close");
  target.focus({ preventScroll: true });
  if (quotation) target.scrollIntoView({ block: "center" });
}

