"use client";

import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { Prompt } from "@/components/transcript/call-details";
import type { ActionResult } from "@/components/ui/action-result";
import { FaultList } from "@/components/ui/fault-list";
import { FaultText, SelectField, TextAreaField, TextField, Tick, toChoices } from "@/components/ui/fields";
import { Link } from "@/components/ui/link";
import { useAction } from "@/components/ui/use-action";
import { useHydrated } from "@/components/ui/use-hydrated";
import { useLiveAnswer } from "@/components/ui/use-live-answer";
import { useUnsavedWarning } from "@/components/ui/use-unsaved-warning";
import { faultsIn } from "@/lib/base/parse-input";
import type { ModelRequest } from "@/lib/models/provider";
import { ANSWER_WORDS } from "@/lib/studies/triage/analysis/describe-settings";
import { ANSWERS, type TriageSpec } from "@/lib/studies/triage/protocol/spec";
import type { Edited } from "@/lib/studies/triage/queries/edit-profiles";
import { listTemplatesOf, PREVIEW_NAMES, PREVIEWS, type PreviewName } from "@/lib/studies/triage/wordings/previews";
import { listSlots, TEMPLATES, type TemplateName } from "@/lib/studies/triage/wordings/templates";
import { getTemplate, wordingSchema, type Wording } from "@/lib/studies/triage/wordings/wording";

const PROMPT_CHOICES = PREVIEW_NAMES.map((value) => ({ value, label: PREVIEWS[value].title }));
const CHARACTERS_A_ROW = 60;

/** Says where to find a template, since only those of one prompt are on the page. */
function nameOfField(field: string): string {
  const name = field.replace("templates.", "") as TemplateName;
  const prompt = PREVIEW_NAMES.find((one) => ANSWERS.some((answer) => listTemplatesOf(one, answer).includes(name)));
  const answer = ANSWERS.find((one) => name.endsWith(one));
  return prompt ? `${PREVIEWS[prompt].title}${answer ? `, in ${answer}` : ""}: ${TEMPLATES[name].label}` : field;
}

function describeSlots(name: TemplateName): string {
  const slots = listSlots(name).map((slot) => `{${slot}}`);
  return [TEMPLATES[name].text === "" && "May be empty.", slots.length > 0 && `Slots: ${slots.join(" ")}`]
    .filter(Boolean)
    .join(" ");
}

interface Props {
  start: Wording;
  edited: Edited | null;
  listHref: string;
  save(definition: unknown, edited: Edited | null): Promise<ActionResult<void>>;
  preview(asked: unknown): Promise<ActionResult<ModelRequest>>;
}

export function WordingForm({ start, edited, listHref, save, preview }: Props): ReactNode {
  const router = useRouter();
  const [initial] = useState(start);
  const [wording, setWording] = useState(initial);
  const [prompt, setPrompt] = useState<PreviewName>("solo");
  const [answer, setAnswer] = useState<TriageSpec["answer"]>("amounts");
  const [wasOvertaken, setWasOvertaken] = useState(false);
  const { run, isBusy, faults, refusals, faultAt } = useAction();
  if (!wasOvertaken && faultAt("version")) setWasOvertaken(true);
  useUnsavedWarning(wording !== initial && !isBusy);
  // A wording can be previewed before it has a name.
  const draft = { ...wording, name: "draft" };
  const slips = new Map(faultsIn(wordingSchema, draft).map(({ path, message }) => [path.join("."), message]));
  const [slip] = slips.keys();
  const { result, isCurrent } = useLiveAnswer(preview, slip ? null : { wording: draft, prompt, answer });

  return (
    <form
      noValidate
      inert={!useHydrated()}
      className="grid grid-cols-1 items-start gap-6 lg:grid-cols-2"
      onSubmit={(event) => {
        event.preventDefault();
        run(
          () => save(wording, wasOvertaken ? null : edited),
          () => router.push(listHref),
        );
      }}
    >
      <div className="card space-y-4 p-5">
        <TextField
          label="Name"
          value={wording.name}
          fault={faultAt("name")}
          onChange={(name) => setWording({ ...wording, name })}
        />
        <div className="grid grid-cols-1 gap-4 border-b pb-5 sm:grid-cols-2">
          <SelectField
            label="Prompt"
            choices={PROMPT_CHOICES}
            value={prompt}
            onChange={(chosen) => setPrompt(chosen as PreviewName)}
          />
          <SelectField
            label="Agents answer with"
            choices={toChoices(ANSWER_WORDS)}
            value={answer}
            onChange={(chosen) => setAnswer(chosen as typeof answer)}
          />
        </div>
        {listTemplatesOf(prompt, answer).map((name) => (
          <TextAreaField
            key={name}
            label={TEMPLATES[name].label}
            hint={describeSlots(name)}
            rows={1 + Math.ceil(getTemplate(initial, name).length / CHARACTERS_A_ROW)}
            value={getTemplate(wording, name)}
            fault={slips.get(`templates.${name}`)}
            onChange={(text) => setWording({ ...wording, templates: { ...wording.templates, [name]: text } })}
          />
        ))}
        {prompt === "solo" && (
          <Tick
            checked={wording.passageOrder === "source"}
            onChange={({ target }) => setWording({ ...wording, passageOrder: target.checked ? "source" : "match" })}
          >
            Passages come in their source’s order, without overlap
          </Tick>
        )}
        <FaultList title="Nothing was saved" faults={faults} refusals={refusals} nameOf={nameOfField} />
        <div className="flex gap-2">
          <button type="submit" className="button button-primary" disabled={isBusy}>
            {wasOvertaken ? "Save as a new wording" : "Save wording"}
          </button>
          <Link href={listHref} className="button">
            Cancel
          </Link>
        </div>
      </div>
      <section
        aria-label="The exact prompt"
        aria-busy={!slip && !isCurrent}
        className="card space-y-3 p-5 lg:sticky lg:top-6"
      >
        <h2 className="eyebrow">The exact prompt</h2>
        <p className="text-[0.8125rem] text-muted">
          From a debate of two rounds, with made-up replies. No model is called.
        </p>
        {slip && <FaultText>{`First mend “${nameOfField(slip)}”.`}</FaultText>}
        {result &&
          (result.faults ? <FaultText>{result.faults[0]?.message}</FaultText> : <Prompt request={result.value} />)}
      </section>
    </form>
  );
}
