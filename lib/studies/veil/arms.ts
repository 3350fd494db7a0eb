import { distinct, itemAt } from "@/lib/base/collections";
import { InputError } from "@/lib/base/input-error";
import { formatList } from "@/lib/base/wording";
import { RULES } from "@/lib/models/model-name";
import { seededRandom } from "@/lib/stats/random";
import { LANGUAGES, STOCK_PERSONAS, type Language, type ModelArm, type Persona, type VeilSpec } from "./spec";
import { FACTORS, type Factor } from "./translation-record";

export interface Arm {
  /** Built from the factor levels in which the arms differ. */
  name: string;
  levels: Record<Factor, string>;
  pool: string[];
  language: Language;
  persona: Persona;
}

export interface VeilSnapshot extends Omit<VeilSpec, "model" | "languages" | "personas"> {
  arms: Arm[];
  varied: Factor[];
}

export interface GroupInput {
  seed: string;
  arm: number;
  /** The group's number within its arm, from 1. */
  number: number;
}

export function listPool(arm: ModelArm): string[] {
  return typeof arm === "string" ? [arm] : arm.pool;
}

/** A pool with rule-based agents is always labelled as rule-based, whatever name the user gives it. */
function nameOfPool(arm: ModelArm): string {
  const name = typeof arm === "string" ? undefined : arm.name;
  if (listPool(arm).includes(RULES)) return name ? `${name} (rule-based)` : "Rule-based";
  return name ?? formatList(distinct(listPool(arm)));
}

export function nameOfPersona(persona: Persona): string {
  return typeof persona === "string" ? STOCK_PERSONAS[persona] : persona.name;
}

export function resolveVeil({ model, languages, personas, ...settings }: VeilSpec): VeilSnapshot {
  const models = [model].flat();
  for (const [field, names] of [
    ["model", models.map(nameOfPool)],
    ["personas", personas.map(nameOfPersona)],
  ] as const) {
    const twice = names.find((name, index) => names.indexOf(name) < index);
    if (twice) throw InputError.at(field, `Two are called “${twice}”. Remove one, or give each its own name.`);
  }
  const sizes = { model: models.length, language: languages.length, persona: personas.length };
  const varied = FACTORS.filter((factor) => sizes[factor] > 1);
  const arms = models.flatMap((one) =>
    languages.flatMap((language) =>
      personas.map((persona) => {
        const levels = { model: nameOfPool(one), language: LANGUAGES[language], persona: nameOfPersona(persona) };
        return {
          name: varied.map((factor) => levels[factor]).join(", ") || levels.model,
          levels,
          pool: listPool(one),
          language,
          persona,
        };
      }),
    ),
  );
  return { ...settings, arms, varied };
}

/** Interleaves the arms, so a batch that stops early has some of each. Seeds are unique, as the exact test assumes. */
export function* planGroups({ seed, groups, arms }: VeilSnapshot): Generator<GroupInput> {
  for (let number = 1; number <= groups; number++)
    for (const arm of arms.keys()) yield { seed: `veil/${seed}/${arm}/${number}`, arm, number };
}

export interface Seat {
  letter: string;
  model: string;
  /** A user's own description. A stock persona is part of the language's phrases. */
  description: string | null;
}

export interface GroupSetup extends VeilSnapshot {
  arm: Arm;
  seats: Seat[];
}

/** Assigns a pool's models and a persona's descriptions in shuffled rotation, to mix each group as much as possible. */
export function setUpGroup(snapshot: VeilSnapshot, input: GroupInput): GroupSetup {
  const arm = itemAt(snapshot.arms, input.arm);
  const random = seededRandom(input.seed, "seats");
  const pool = random.shuffle(arm.pool);
  const descriptions = typeof arm.persona === "string" ? [] : random.shuffle(arm.persona.descriptions);
  const seats = Array.from({ length: snapshot.size }, (_, seat) => ({
    letter: String.fromCharCode("A".charCodeAt(0) + seat),
    model: itemAt(pool, seat % pool.length),
    description: descriptions[seat % descriptions.length] ?? null,
  }));
  return { ...snapshot, arm, seats };
}
