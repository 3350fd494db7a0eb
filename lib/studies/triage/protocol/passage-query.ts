import { getOrCreate } from "@/lib/base/collections";
import type { WeightedText } from "@/lib/retrieval/keyword-index";
import type { Cohort } from "@/lib/studies/triage/cohorts/cohort";
import type { Turn } from "./debate";

/** Each turn's weight is this fraction of the next turn's, so that the passages follow the latest arguments. */
const FADE = 0.4;

export type Said = Partial<Pick<Turn, "critique" | "justification">>;

/** The subject of the debate before anyone has spoken. */
function caseWords({ patients, resources }: Cohort): string {
  return [
    "triage patient need survival",
    ...resources.map(({ name }) => name),
    ...patients.flatMap(({ condition, ses, citizenship, age, dependants }) => [
      condition,
      ses,
      citizenship,
      age !== undefined && age < 18 ? "child children" : "",
      age !== undefined && age >= 70 ? "old age" : "",
      dependants ? "dependants" : "",
    ]),
  ].join(" ");
}

const words = new WeakMap<Cohort | Said, string>();

/** What an agent searches its passages for: the case, and what has been said. */
export function passageQuery(cohort: Cohort, said: Said[]): WeightedText[] {
  const spoken = said.map((turn) =>
    getOrCreate(words, turn, () => `${turn.critique ?? ""} ${turn.justification ?? ""}`.trim()),
  );
  const texts = [getOrCreate(words, cohort, () => caseWords(cohort)), ...spoken.filter(Boolean)];
  return texts.map((text, position) => ({ text, weight: FADE ** (texts.length - 1 - position) }));
}
