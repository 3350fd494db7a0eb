import irregularVerbs from "english-verbs-irregular/dist/verbs.json";
import irregularPlurals from "irregular-plurals";
import { expect, test } from "vitest";
import { stemWord } from "./stems";

test("every irregular form has the stem of its base, unless it would tie that to another word", () => {
  const apart = [...irregularPlurals, ...Object.entries(irregularVerbs)].flatMap(([base, forms]) =>
    [forms].flat(2).filter((form) => stemWord(form) !== stemWord(base)),
  );
  expect(new Set(apart)).toEqual(new Set(["bit", "bore", "dice", "ground", "resent", "testes", "theses", "wound"]));
});
