// The controls, and the list of quotations. Only what is in sight is drawn, so a large archive stays quick.

const QUOTATIONS_AT_A_TIME = 50;
const MOST_PRINTED = 2000;
const isNarrow = matchMedia("(max-width: 899px)").matches;

const view = {
  speaker: null,
  speakerLimit: about.ofSpeakers ? 25 : isNarrow ? 5 : 12,
  shown: [], // every quotation that was asked for, drawn yet or not
};

function refresh() {
  const compared = facets[byId("compare").value];
  const charted = matching(byId("search").value, compared); // picking one column must not empty the others
  const found = compared?.chosen ? charted.filter((quotation) => compared.of(quotation) === compared.chosen) : charted;
  const order = ORDERS.get(byId("order").value);
  view.shown = found.filter((quotation) => !view.speaker || quotation.speaker === view.speaker);
  if (order) view.shown.sort(order);
  for (const item of facets) {
    if (item.menu) item.menu.value = item.chosen;
  }
  drawChart(charted, compared, view.speakerLimit);
  drawHeading();
  byId("list").replaceChildren();
  drawQuotations(QUOTATIONS_AT_A_TIME);
}

function drawHeading() {
  const { speaker, shown } = view;
  const search = byId("search").value.trim();
  const filters = facets.filter((item) => item.chosen).map((item) => `${item.name}: ${item.chosen}`);
  if (search) filters.push(`search: ${search}`);
  const inArticles = new Set(shown.map((quotation) => quotation.article)).size;
  const doubtful = shown.filter((quotation) => quotation.doubtful).length;
  let total = `${counted(shown.length, "quotation")} in ${counted(inArticles, "article")}`;
  if (doubtful) total += `, ${numbers.format(doubtful)} doubtful`;
  if (shown.length === 0) total = quotations.length || about.filters.length ? "No quotation matches" : "No quotations";
  fill(byId("quotations-title"), speaker ? [badge(speaker), isolated(speaker.name)] : ["Quotations"]);
  fill(byId("profile"), speaker ? profile(speaker) : []);
  fill(byId("status"), dotted([total, ...filters.map(isolated)]));
  byId("clear").hidden = !speaker && filters.length === 0;
  byId("download").disabled = shown.length === 0;
}

/** Draw or remove cards, until the list has the first `limit` of those shown. */
function drawQuotations(limit) {
  const list = byId("list");
  while (list.childElementCount > limit) list.lastChild.remove();
  list.append(...view.shown.slice(list.childElementCount, limit).map(card));
  const isWhole = view.shown.length <= limit;
  const partial = `The first ${numbers.format(limit)} of ${counted(view.shown.length, "quotation")}.`;
  byId("list-note").textContent = isWhole ? "" : `${partial} The download has them all.`;
  byId("more-quotations").hidden = isWhole;
}

function showQuotations() {
  byId("quotations-title").focus({ preventScroll: true });
  const { top } = byId("quotations").getBoundingClientRect();
  if (top < 0 || top > innerHeight / 2) byId("quotations").scrollIntoView();
}

// The address holds the speaker and the open article, so that Back, Reload and a bookmark work.

function addressOf(speaker, article, quotation) {
  const parts = new URLSearchParams();
  if (speaker) parts.set("speaker", speaker.rank ?? "none");
  if (article) parts.set("article", article.number + 1);
  if (quotation) parts.set("quotation", quotation.number + 1);
  return `#${parts}`;
}

function chooseSpeaker(speaker) {
  history.pushState(null, "", addressOf(speaker));
  view.speaker = speaker;
  reader.close();
  refresh();
  showQuotations();
}

function openArticle(article, quotation) {
  const address = addressOf(view.speaker, article, quotation);
  if (reader.open) history.replaceState(null, "", address);
  else history.pushState(null, "", address);
  drawArticle(article, quotation);
}

function followAddress(isFirst) {
  const parts = new URLSearchParams(location.hash.slice(1));
  const speaker = parts.get("speaker") === "none" ? UNNAMED : (speakers[parts.get("speaker") - 1] ?? null);
  const article = articles[parts.get("article") - 1];
  if (isFirst || speaker !== view.speaker) {
    view.speaker = speaker;
    refresh();
  }
  if (article?.has_text) drawArticle(article, article.quotations[parts.get("quotation") - 1]);
  else reader.close();
}

function option(value, text = value) {
  return element("option", { value }, text);
}

function filterMenu(item) {
  function onchange() {
    item.chosen = item.menu.value;
    refresh();
  }
  const options = item.values.map((value) => option(value));
  item.menu = element("select", { onchange }, option("", "All"), options);
  return element("label", {}, element("span", {}, isolated(item.name)), item.menu);
}

function setUpControls() {
  fill(byId("filters"), facets.map(filterMenu));
  fill(byId("order"), [...ORDERS.keys()].map((name) => option(name)));
  fill(byId("compare"), [option("", "Nothing"), facets.map((item, index) => option(index, item.name))]);
  byId("compare").value = about.by.length ? 0 : "";
  byId("compare").parentElement.hidden = facets.length === 0;
  byId("toggle-filters").hidden = facets.length === 0;
  byId("search").oninput = refresh;
  byId("order").onchange = refresh;
  byId("compare").onchange = refresh;
  byId("download").onclick = () => download(view.shown);
  byId("controls").onsubmit = byId("skip").onclick = (event) => {
    event.preventDefault();
    showQuotations();
  };
  byId("toggle-filters").onclick = ({ currentTarget: toggle }) => {
    toggle.setAttribute("aria-expanded", String(toggle.getAttribute("aria-expanded") === "false"));
  };
  byId("clear").onclick = () => {
    byId("search").value = "";
    facets.forEach((item) => (item.chosen = ""));
    chooseSpeaker(null);
  };
}

/** After more is drawn, the keyboard goes on from the first new item. */
function setUpMore() {
  byId("more-speakers").onclick = () => {
    const drawn = view.speakerLimit;
    view.speakerLimit = Math.max(2 * drawn, 25);
    refresh();
    byId("chart").tBodies[0].rows[drawn].querySelector("button").focus();
  };
  byId("more-quotations").onclick = () => {
    const drawn = byId("list").childElementCount;
    drawQuotations(drawn + QUOTATIONS_AT_A_TIME);
    byId("list").children[drawn].querySelector("button").focus();
  };
}

/** Articles in which nothing was found can still be read, in case something was missed. */
function setUpUnquoted() {
  const unquoted = articles.filter((article) => article.quotations.length === 0);
  const item = (article) => element("li", {}, button({ onclick: () => openArticle(article) }, isolated(article.title)));
  const details = byId("unquoted");
  details.hidden = unquoted.length === 0;
  details.querySelector("summary").textContent = `${counted(unquoted.length, "article")} with no quotation found`;
  details.ontoggle = () => fill(details.querySelector("ul"), details.open ? unquoted.map(item) : []);
}

function setUpReader() {
  byId("close").onclick = () => reader.close();
  reader.onclick = (event) => event.target === reader && reader.close(); // outside it, on the backdrop
  reader.onclose = () => reader.open || history.replaceState(null, "", addressOf(view.speaker));
  addEventListener("popstate", () => followAddress(false));
}

function setUpPrinting() {
  let drawn = QUOTATIONS_AT_A_TIME;
  addEventListener("beforeprint", () => {
    drawn = byId("list").childElementCount;
    if (!reader.open) drawQuotations(Math.max(drawn, MOST_PRINTED));
  });
  addEventListener("afterprint", () => drawQuotations(drawn));
}

setUpControls();
setUpMore();
setUpUnquoted();
setUpReader();
setUpPrinting();
byId("explorer").hidden = false;
followAddress(true);
setTimeout(prepareSearch, 100);
