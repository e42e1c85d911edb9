"use strict";
// Corpus text only ever becomes text nodes. One page of sentences is in the document at a time,
// and a filter visits only the tokens where a tagger departs from gold.
const SENTENCES_PER_PAGE = 40;
const CONFUSIONS_SHOWN = 12;

const byId = (id) => document.getElementById(id);
const readJson = (id) => JSON.parse(byId(id).textContent);
const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

let text, taggers, about, hits, page;

function element(name, className, ...children) {
  const made = document.createElement(name);
  made.className = className;
  made.append(...children);
  return made;
}

/** Offers the values after an optional first choice, and keeps what was chosen if it can. */
function offer(id, values, first) {
  const chosen = choice(id);
  const options = values.map((value) => new Option(value, JSON.stringify(value)));
  byId(id).replaceChildren(...(first ? [new Option(first, "null")] : []), ...options);
  if (values.includes(chosen)) choose(id, chosen);
}
const choice = (id) => JSON.parse(byId(id).value || "null");
const choose = (id, value) => (byId(id).value = JSON.stringify(value));

const wordAt = (position) => text.words[text.wordIds[position]];
const goldAt = (position) => text.tags[text.tagIds[position]];
const tagAt = (tagger, position) => taggers.get(tagger).get(position) ?? goldAt(position);

function loadSet() {
  const set = readJson(`set-${byId("corpus").selectedIndex}`);
  text = Object.assign(...[...new Set([set.words, set.text])].map((at) => readJson(`text-${at}`)));
  text.starts = [0];
  text.sentenceOf = new Uint32Array(text.wordIds.length);
  text.lengths.forEach((length, sentence) => {
    text.starts.push(text.starts[sentence] + length);
    text.sentenceOf.fill(sentence, text.starts[sentence], text.starts[sentence + 1]);
  });
  taggers = new Map(
    set.taggers.map(({ name, positions, tags, tagIds }) => [
      name,
      new Map(positions.map((position, index) => [position, tags[tagIds[index]]])),
    ]),
  );
  about = new Map(set.about);
  const predictable = new Set([...text.tags, ...set.taggers.flatMap((tagger) => tagger.tags)]);
  offer("tagger", [...taggers.keys()]);
  offer("gold", [...text.tags].sort(), "any");
  offer("predicted", [...predictable].sort(), "any");
  byId("credit").textContent = text.credit;
}

/** Positions where the tagger differs from its rival, or from gold if there is none. */
function differences(tagger, rival) {
  const own = [...(taggers.get(tagger)?.keys() ?? [])];
  if (rival === null) return own.filter((position) => goldAt(position) !== text.unlabelled);
  const theirs = [...taggers.get(rival).keys()].filter((at) => !taggers.get(tagger).has(at));
  const both = Uint32Array.from(own.concat(theirs)).sort();
  return both.filter((position) => tagAt(tagger, position) !== tagAt(rival, position));
}

function filter() {
  offer("rival", [...taggers.keys()].filter((name) => name !== choice("tagger")), "the gold tags");
  const [tagger, rival, gold, predicted] = ["tagger", "rival", "gold", "predicted"].map(choice);
  const word = byId("word").value.trim().toLowerCase();
  const positions = differences(tagger, rival).filter(
    (position) =>
      (gold === null || goldAt(position) === gold) &&
      (predicted === null || tagAt(tagger, position) === predicted) &&
      (word === "" || wordAt(position).toLowerCase() === word),
  );
  hits = [];
  for (const position of positions) {
    const sentence = text.sentenceOf[position];
    if (hits.at(-1)?.sentence !== sentence) hits.push({ sentence, positions: [] });
    hits.at(-1).positions.push(position);
  }
  showSummary(positions, tagger, rival);
  showConfusions(positions, tagger);
  showPage(0);
}

function showSummary(positions, tagger, rival) {
  const noun = rival === null ? "error" : "disagreement";
  let summary = `${counted(positions.length, noun)} in ${counted(hits.length, "sentence")}.`;
  if (rival !== null) {
    const right = (name) =>
      positions.filter((at) => tagAt(name, at) === goldAt(at)).length.toLocaleString("en");
    summary += ` ${tagger} is right on ${right(tagger)}, and ${rival} on ${right(rival)}.`;
  }
  byId("summary").textContent = summary;
  byId("about").textContent = [tagger, rival].map((name) => about.get(name) ?? "").join(" ").trim();
}

function showConfusions(positions, tagger) {
  const byGold = new Map(text.tags.map((tag) => [tag, new Map()]));
  for (const position of positions) {
    const row = byGold.get(goldAt(position));
    const predicted = tagAt(tagger, position);
    row.set(predicted, (row.get(predicted) ?? 0) + 1);
  }
  const commonest = [...byGold]
    .flatMap(([gold, row]) => [...row].map(([predicted, count]) => ({ gold, predicted, count })))
    .filter(({ gold, predicted }) => gold !== predicted && gold !== text.unlabelled)
    .sort((one, other) => other.count - one.count)
    .slice(0, CONFUSIONS_SHOWN);
  const buttons = commonest.map(({ gold, predicted, count }) => {
    const size = element("small", "", count.toLocaleString("en"));
    const button = element("button", "", `${gold} → ${predicted}`, size);
    const isChosen = choice("gold") === gold && choice("predicted") === predicted;
    button.title = isChosen ? "Show all tags again" : `Gold ${gold}, predicted ${predicted}`;
    if (isChosen) size.append(" ✕");
    button.onclick = () => {
      choose("gold", isChosen ? null : gold);
      choose("predicted", isChosen ? null : predicted);
      filter();
    };
    return button;
  });
  byId("confusions").replaceChildren(...buttons);
}

function token(position, isHit, names) {
  const gold = goldAt(position);
  const made = element("bdi", isHit ? "token hit" : "token", element("span", "", wordAt(position)));
  made.append(element("small", "", isHit ? `gold: ${gold}` : gold));
  for (const name of names) {
    const tag = tagAt(name, position);
    const verdict = gold === text.unlabelled ? "" : tag === gold ? "right" : "wrong";
    if (isHit || (verdict === "wrong" && name === names[0])) {
      made.append(element("small", verdict, isHit ? `${name}: ${tag}` : tag));
    }
  }
  return made;
}

function showPage(wanted) {
  page = wanted;
  const names = [choice("tagger"), choice("rival")].filter((name) => name !== null);
  const shown = hits.slice(page * SENTENCES_PER_PAGE, (page + 1) * SENTENCES_PER_PAGE);
  const items = shown.map(({ sentence, positions }) => {
    const item = element("li", "");
    const marked = new Set(positions);
    item.value = sentence + 1;
    for (let at = text.starts[sentence]; at < text.starts[sentence + 1]; at++) {
      item.append(token(at, marked.has(at), names));
    }
    return item;
  });
  byId("sentences").replaceChildren(...items);
  const pages = Math.max(1, Math.ceil(hits.length / SENTENCES_PER_PAGE));
  byId("page").textContent = `Page ${page + 1} of ${pages.toLocaleString("en")}`;
  byId("previous").disabled = page === 0;
  byId("next").disabled = page + 1 === pages;
}

function turn(pages) {
  showPage(page + pages);
  byId("summary").scrollIntoView();
}

byId("filters").oninput = (event) => {
  if (event.target.id === "corpus") loadSet();
  filter();
};
byId("filters").onsubmit = (event) => event.preventDefault();
byId("previous").onclick = () => turn(-1);
byId("next").onclick = () => turn(1);
loadSet();
filter();
