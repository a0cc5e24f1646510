// Building the page. Every string becomes a text node, so that a user's text is never read as HTML.

const byId = (id) => document.getElementById(id);
const numbers = new Intl.NumberFormat("en");

/** A new element. An attribute or child that is null, undefined or false is left out; `onclick` is a listener. */
function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node[name] = value;
    else if (isGiven(value)) node.setAttribute(name, value);
  }
  return fill(node, children);
}

/** Replace the children of a node, and return it. */
function fill(node, children) {
  node.replaceChildren();
  for (const child of children.flat(2)) {
    if (isGiven(child)) node.append(child);
  }
  return node;
}

function isGiven(value) {
  return value !== null && value !== undefined && value !== false;
}

function button(attributes, ...children) {
  return element("button", { type: "button", ...attributes }, ...children);
}

/** A user's words among ours. Right-to-left text inside cannot reorder what stands around it. */
function isolated(text) {
  return element("bdi", {}, text);
}

/** Words that move to the next line together. */
function unbroken(words) {
  return element("span", { class: "unbroken" }, words);
}

/** The parts that are there, with a dot between each two. */
function dotted(parts) {
  return parts.filter(Boolean).flatMap((part, index) => (index ? [" · ", part] : [part]));
}

function counted(number, noun) {
  return `${numbers.format(number)} ${noun}${number === 1 ? "" : "s"}`;
}

function clean(text) {
  return text.replace(/\s+/g, " ").trim().normalize("NFC");
}

/** The stretches between the edges of some spans, in order. Each has the spans that cover it, the innermost last. */
function* stretches(start, end, spans) {
  const inside = spans.filter((span) => span.start < end && span.end > start && span.start < span.end);
  const waiting = inside.sort((a, b) => b.start - a.start || a.end - b.end);
  const edges = new Set([start, end, ...inside.flatMap((span) => [span.start, span.end])]);
  const sorted = [...edges].filter((edge) => start <= edge && edge <= end).sort((a, b) => a - b);
  let covering = [];
  for (let index = 1; index < sorted.length; index++) {
    const from = sorted[index - 1];
    covering = covering.filter((span) => span.end > from);
    while (waiting.length && waiting.at(-1).start <= from) covering.push(waiting.pop());
    yield { start: from, end: sorted[index], covering };
  }
}

