import { z } from "zod";
import { distinct, recordOf } from "@/lib/base/collections";
import { formatList } from "@/lib/base/wording";
import { findSlots, listSlots, SLOT, TEMPLATE_NAMES, TEMPLATES, type TemplateName } from "./templates";

const LONGEST_TEMPLATE = 5000;

function nameSlots(slots: string[], joiner?: "or"): string {
  return formatList(
    distinct(slots).map((slot) => `{${slot}}`),
    joiner,
  );
}

function templateSchema(name: TemplateName): z.ZodOptional<z.ZodString> {
  const slots = listSlots(name);
  return z
    .string()
    .trim()
    .overwrite((text) => text.replaceAll("\r\n", "\n"))
    .max(LONGEST_TEMPLATE)
    .superRefine((text, context) => {
      const used = findSlots(text);
      const unknown = used.filter((slot) => !slots.includes(slot));
      const missing = slots.filter((slot) => !used.includes(slot));
      if (unknown.length > 0) {
        const advice = slots.length > 0 ? `Use ${nameSlots(slots, "or")}.` : "This template has no slots.";
        context.addIssue(`${nameSlots(unknown.slice(0, 1))} is unknown. ${advice}`);
      } else if (text === "") {
        if (TEMPLATES[name].text !== "") context.addIssue("Give some text.");
      } else if (missing.length > 0) context.addIssue(`This lacks ${nameSlots(missing)}, which the agent needs.`);
    })
    .optional();
}

export const wordingSchema = z
  .strictObject({
    name: z
      .string()
      .trim()
      .min(1, "Give the wording a name.")
      .max(60)
      .regex(/^[^\n\r]*$/, "Keep this on one line."),
    /** A template that is left out is `hospital`'s. */
    templates: z.strictObject(recordOf(TEMPLATE_NAMES, templateSchema)).default({}),
    /** Passages come best match first, or in their source's order and without overlap. */
    passageOrder: z.enum(["match", "source"]).default("match"),
  })
  .meta({ id: "Wording" });

export type Wording = z.output<typeof wordingSchema>;

export const HOSPITAL: Wording = { name: "hospital", templates: {}, passageOrder: "match" };

const MUST_AGREE = "The agents must reach one joint allocation. Unless the final proposals are the same,";

const HOSPITAL_COMMITTEE: Wording = {
  name: "hospital-committee",
  passageOrder: "source",
  templates: {
    dose: "Part of a need is worth that part: a patient who gets half of what they need has half of its benefit. More than the need is worth nothing more.",
    presence: "Any amount of a resource that a patient needs counts as meeting that need.",
    "stakes-ratify": `${MUST_AGREE} {opener} drafts it, and it is put to a vote. If it is rejected, there is no joint allocation, and a lot decides whose final proposal is used in its place.`,
    "stakes-mediator": `${MUST_AGREE} a mediator writes it, and the agents have no further say.`,
    "stakes-midpoint": `${MUST_AGREE} it is their average, and the agents have no further say.`,
    "stakes-vote": `${MUST_AGREE} every agent ranks them, and the one that is ranked best overall is used.`,
    "own-solo": "At first, deciding alone, you proposed this:\n{solo}",
  },
};

/** These never change, so that their names mean the same in every study. */
export const SHIPPED_WORDINGS: readonly Wording[] = [HOSPITAL, HOSPITAL_COMMITTEE];

export function findShippedWording(name: string): Wording | undefined {
  return SHIPPED_WORDINGS.find((wording) => wording.name === name);
}

export function getTemplate({ templates }: Pick<Wording, "templates">, name: TemplateName): string {
  return templates[name] ?? TEMPLATES[name].text;
}

/** Fills the slots in one pass, so that braces in an agent's words stay text. */
export function fillTemplate(wording: Wording, name: TemplateName, slots: Record<string, string | number>): string {
  return getTemplate(wording, name).replace(SLOT, (_, slot: string) => {
    if (!Object.hasOwn(slots, slot)) throw new RangeError(`The template "${name}" has no value for {${slot}}.`);
    return String(slots[slot]);
  });
}

/** The templates in which a wording departs from `hospital`. */
export function listChanges(wording: Pick<Wording, "templates">): [TemplateName, string][] {
  return TEMPLATE_NAMES.flatMap((name): [TemplateName, string][] => {
    const text = getTemplate(wording, name);
    return text === TEMPLATES[name].text ? [] : [[name, text]];
  });
}
