// One quotation, with all that is known of it in plain sight.

function colourOf(speaker) {
  return `colour-${speaker.colour}`;
}

/** A speaker's place in the ranking, which tells apart two who share a colour. */
function badge(speaker) {
  return element("span", { class: `badge ${colourOf(speaker)}`, "aria-hidden": "true" }, String(speaker.rank ?? "–"));
}

/** A speaker's name, which leads to their quotations. */
function speakerButton(speaker, name = speaker.name, isDoubtful = false) {
  const label = element("span", { class: "name" }, isolated(name), isDoubtful && "?");
  return button({ class: "speaker", onclick: () => chooseSpeaker(speaker) }, badge(speaker), label);
}

function roleOf(speaker) {
  return [speaker.role, speaker.affiliation].filter(Boolean).join(", ");
}

function attribution(quotation) {
  const role = roleOf(quotation);
  const isUnnamed = quotation.speaker === UNNAMED && quotation.mention !== "" && !quotation.corrected;
  const isHeldBack = Boolean(quotation.name) && quotation.isNameDoubtful;
  return element(
    "p",
    { class: "attribution" },
    speakerButton(quotation.speaker, quotation.who, quotation.isNameDoubtful),
    role !== "" && element("span", { class: "role" }, isolated(role)),
    isUnnamed && element("span", { class: "role" }, isHeldBack ? "not ranked" : "not named"),
    quotation.doubtful && element("span", { class: "flag" }, "Doubtful"),
    quotation.corrected && element("span", { class: "flag corrected" }, "Corrected"),
  );
}

function facts(quotation) {
  const written = (label, words) => element("span", {}, `${label} “`, isolated(words), "”");
  const { name, mention, cue, confidence, name_confidence: nameConfidence } = quotation;
  const parts = [
    KINDS[quotation.kind],
    mention && mention !== quotation.who && written("speaker", mention),
    name && name !== quotation.who && name !== mention && written("named here", name),
    cue && written("cue", cue),
    confidence !== null && unbroken(`confidence ${confidence.toFixed(2)}`),
    nameConfidence !== null && unbroken(`name ${nameConfidence.toFixed(2)}`),
  ];
  return element("p", { class: "facts" }, dotted(parts));
}

function sourceParts(article) {
  const { outlet, date, url } = article.source;
  const link = url && element("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, "Original");
  return [outlet && isolated(outlet), date && unbroken(isolated(date)), link];
}

function markFor(quotation, words) {
  const doubt = quotation.doubtful ? "doubtful" : "";
  return element("mark", { class: `${quotation.kind} ${colourOf(quotation.speaker)} ${doubt}` }, words);
}

function markedSentence(quotation) {
  const { article } = quotation;
  const parts = [];
  for (const { start, end, covering } of stretches(...quotation.sentence_place, quotation.pieceSpans)) {
    const words = article.text.slice(start, end);
    parts.push(covering.length ? markFor(quotation, words) : words);
  }
  return element("p", { class: "sentence", lang: article.lang, dir: "auto" }, parts);
}

function card(quotation) {
  const { article } = quotation;
  const read = () => openArticle(article, quotation);
  const sentence = markedSentence(quotation);
  if (article.has_text) {
    sentence.classList.add("opens");
    sentence.onclick = () => getSelection().isCollapsed && read(); // a drag selects words instead
  }
  const title = element("cite", { lang: article.lang }, isolated(article.title));
  const source = element("p", { class: "source" }, dotted([title, ...sourceParts(article)]));
  const actions = element(
    "div",
    { class: "actions" },
    article.has_text && button({ class: "read", onclick: read }, "See in article"),
    copyButton(quotation),
  );
  return element(
    "li",
    { class: `card ${colourOf(quotation.speaker)} ${quotation.doubtful ? "doubtful" : ""}` },
    attribution(quotation),
    sentence,
    facts(quotation),
    element("div", { class: "foot" }, source, actions),
  );
}

/** What the ranking knows of a speaker, with the names that were merged into theirs. */
function profile(speaker) {
  const known = [roleOf(speaker), speaker.type, GENDERS.get(speaker.gender)].filter(Boolean);
  const merged = speaker.merged.map((other) =>
    element("li", {}, dotted([isolated(other.name), counted(other.quotations, "quotation"), isolated(other.reason)])),
  );
  return [
    known.length > 0 && element("p", {}, dotted(known.map(isolated))),
    merged.length > 0 && [element("p", {}, "Also counted under this name:"), element("ul", {}, merged)],
  ];
}

