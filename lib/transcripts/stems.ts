// The agents' retrieval keeps its own, older stemmer, since stored journals replay the passages that it chose.
import irregularVerbs from "english-verbs-irregular/dist/verbs.json";
import irregularPlurals from "irregular-plurals";
import { stem } from "porter2";
import QuickLRU from "quick-lru";
import { getOrCreate } from "@/lib/base/collections";

/** The list of verbs has only past forms. */
const PRESENT_FORMS = { be: ["am", "is", "are"], have: ["has"], do: ["does"], go: ["goes"], undergo: ["undergoes"] };
/** These would tie their base to an unrelated word, as "wind" to a wound, or "thesis" to "these". */
const HOMOGRAPHS = new Set(["dice", "wound", "ground", "bit", "bore", "resent", "testes", "theses"]);
/** Arabic writes "the", and some particles before it, as part of the word. */
const ARABIC_ARTICLE = /^(?:[وف]?(?:[بك]?ال|لل))(?=...)/;

/** Maps stems and not words, so that "thoughts" follows "thought" to "think". */
const BASE_STEMS = new Map(
  [...irregularPlurals, ...Object.entries(irregularVerbs), ...Object.entries(PRESENT_FORMS)]
    .flatMap(([base, forms]) => [forms].flat(2).map((form) => ({ base, form })))
    .filter(({ base, form }) => !HOMOGRAPHS.has(form) && stem(form) !== stem(base))
    .map(({ base, form }) => [stem(form), stem(base)]),
);

/** A base may itself be an irregular form: "laid" is of "lay", which is of "lie". */
function findBase(stemmed: string): string {
  const base = BASE_STEMS.get(stemmed);
  return base === undefined ? stemmed : findBase(base);
}

const stems = new QuickLRU<string, string>({ maxSize: 20_000 });

/** What the forms of a word have in common. The word must be in lower case, without accents. */
export function stemWord(form: string): string {
  return getOrCreate(stems, form, () => findBase(stem(form.replace(ARABIC_ARTICLE, ""))));
}
