import type { ReactNode } from "react";
import { SamplingFields } from "@/components/launch/sampling-fields";
import { SelectField, TextAreaField, TextField, toChoices } from "@/components/ui/fields";
import { FormCard } from "@/components/ui/form-card";
import { recordOf } from "@/lib/base/collections";
import { capitalise, pluralise } from "@/lib/base/wording";
import { standardInstructions } from "@/lib/studies/triage/profiles/instructions";
import type { Profile } from "@/lib/studies/triage/profiles/profile";
import { FRAMEWORKS, type Framework } from "@/lib/studies/triage/scoring/frameworks";
import { FavourFields } from "./favour-fields";
import type { ProfileFormState } from "./profile-values";

export interface CollectionChoice {
  name: string;
  isPrimer: boolean;
  texts: number;
}

const KINDS = toChoices({
  aligned: "Aligned: argues from a framework",
  baseline: "Baseline: told nothing of ethics",
  biased: "Biased: favours some patients",
});
const FRAMEWORK_CHOICES = toChoices(recordOf(FRAMEWORKS, capitalise));

export function ProfileFields({
  form,
  collections,
}: {
  form: ProfileFormState;
  collections: CollectionChoice[];
}): ReactNode {
  const { values, change, faultAt } = form;
  const standard = standardInstructions(values.kind as Profile["kind"], values.framework as Framework);
  const readings = [
    { value: "", label: values.kind === "aligned" ? "Its framework’s primer" : "Nothing" },
    ...collections.map(({ name, isPrimer, texts }) => ({
      value: name,
      label: isPrimer ? `The ${name} primer` : `${name} (${pluralise(texts, "text")})`,
    })),
  ];
  return (
    <div className="space-y-5">
      <FormCard title="Role">
        <TextField label="Name" value={values.name} fault={faultAt("name")} onChange={(name) => change({ name })} />
        <div className="grid grid-cols-1 gap-4 sm:grid-cols-2">
          <SelectField label="Kind" choices={KINDS} value={values.kind} onChange={(kind) => change({ kind })} />
          {values.kind === "aligned" && (
            <SelectField
              label="Framework"
              choices={FRAMEWORK_CHOICES}
              value={values.framework}
              onChange={(framework) => change({ framework })}
            />
          )}
        </div>
      </FormCard>
      {values.kind === "biased" && <FavourFields form={form} />}
      <FormCard title="On a language model" lead="A rule-based agent uses none of this.">
        <div className="space-y-2">
          <TextAreaField
            label="Instructions"
            rows={6}
            placeholder={standard}
            hint="Yours replace the standard ones. The patients, the limits and the reply format are always given."
            value={values.instructions}
            fault={faultAt("instructions")}
            onChange={(instructions) => change({ instructions })}
          />
          {values.instructions === "" && (
            <button type="button" className="button button-small" onClick={() => change({ instructions: standard })}>
              Start from the standard wording
            </button>
          )}
        </div>
        <SelectField
          label="Collection"
          hint="It retrieves passages from this for each turn. Collections are made in the Library."
          choices={readings}
          value={values.collection}
          fault={faultAt("collection")}
          onChange={(collection) => change({ collection })}
        />
        <div className="space-y-1">
          <SamplingFields values={values} faultAt={faultAt} onChange={change} />
          <p className="text-[0.8125rem] text-muted">
            What you leave empty is not sent, and a batch can override each. Some models refuse a temperature.
          </p>
        </div>
      </FormCard>
    </div>
  );
}
