import type { ReactNode } from "react";
import { ModelPicker, type ModelSources } from "@/components/launch/model-picker";
import { SamplingDisclosure } from "@/components/launch/sampling-fields";
import { FaultText, TextAreaField, TextField, Tick, toggled } from "@/components/ui/fields";
import { FormCard } from "@/components/ui/form-card";
import { RowButton } from "@/components/ui/grid-controls";
import { RULES } from "@/lib/models/model-name";
import { LANGUAGES, STOCK_PERSONAS } from "@/lib/studies/veil/spec";
import type { VeilFormState, VeilValues } from "./veil-values";

type Pool = VeilValues["pools"][number];

/** A new pool with a provider selected and no model chosen yet. */
export function openPool(name: string, { providers }: ModelSources): Pool {
  return {
    name,
    models: [
      { provider: (providers.find(({ state }) => state !== "not-set") ?? providers[0])?.name ?? RULES, modelId: "" },
    ],
  };
}

export function PoolFields({
  form: { values, change, faultAt, onRowRemoved },
  ...sources
}: ModelSources & { form: VeilFormState }): ReactNode {
  const { pools } = values;
  return (
    <FormCard
      title="Models"
      lead="Each pool is an arm. A pool of several models deals them to the seats of every group."
    >
      {pools.map((pool, index) => {
        const { models } = pool;
        const edit = (changes: Partial<Pool>): void => change({ pools: pools.with(index, { ...pool, ...changes }) });
        return (
          <fieldset key={index} aria-label={`Pool ${index + 1}`} className="min-w-0 space-y-3 border-l-2 pl-4">
            {(pools.length > 1 || models.length > 1) && (
              <TextField
                label={`Name of pool ${index + 1}`}
                placeholder="Its models"
                value={pool.name}
                fault={faultAt(`model.${index}.name`)}
                onChange={(name) => edit({ name })}
              />
            )}
            {models.map((model, place) => (
              <div
                key={place}
                className="grid grid-cols-1 items-start gap-3 sm:grid-cols-[minmax(0,1fr)_minmax(0,1fr)_auto]"
              >
                <ModelPicker
                  value={model}
                  fault={faultAt(`model.${index}.pool.${place}`)}
                  onChange={(picked) => edit({ models: models.with(place, picked) })}
                  {...sources}
                />
                {models.length > 1 && (
                  <span className="sm:col-start-3 sm:mt-7">
                    <RowButton
                      subject={`model ${place + 1} of pool ${index + 1}`}
                      onClick={() => {
                        edit({ models: models.toSpliced(place, 1) });
                        onRowRemoved(`model.${index}.pool`, place);
                      }}
                    >
                      Remove
                    </RowButton>
                  </span>
                )}
              </div>
            ))}
            <div className="flex gap-2 empty:hidden">
              {models.some(({ provider }) => provider !== RULES) && (
                <RowButton
                  subject={`to pool ${index + 1}`}
                  onClick={() => edit({ models: [...models, ...openPool("", sources).models] })}
                >
                  Add a model
                </RowButton>
              )}
              {pools.length > 1 && (
                <RowButton
                  subject={`pool ${index + 1}`}
                  onClick={() => {
                    change({ pools: pools.toSpliced(index, 1) });
                    onRowRemoved("model", index);
                  }}
                >
                  Remove this
                </RowButton>
              )}
            </div>
          </fieldset>
        );
      })}
      <RowButton subject="of models" onClick={() => change({ pools: [...pools, openPool("", sources)] })}>
        Add a pool
      </RowButton>
      {pools.some(({ models }) => models.some(({ provider }) => provider !== RULES)) && (
        <SamplingDisclosure
          values={values.sampling}
          faultAt={faultAt}
          onChange={(typed) => change({ sampling: { ...values.sampling, ...typed } })}
        />
      )}
    </FormCard>
  );
}

export function LanguageFields({ form: { values, change, faultAt } }: { form: VeilFormState }): ReactNode {
  return (
    <FormCard title="Languages" lead="Each is an arm, and is given the same facts.">
      <div>
        {Object.entries(LANGUAGES).map(([code, name]) => (
          <Tick
            key={code}
            checked={values.languages.includes(code)}
            onChange={() => change({ languages: toggled(values.languages, code) })}
          >
            {name} {code !== "en" && <span className="text-muted">(model-written translation)</span>}
          </Tick>
        ))}
        <FaultText>{faultAt("languages")}</FaultText>
      </div>
    </FormCard>
  );
}

export function PersonaFields({ form: { values, change, faultAt, onRowRemoved } }: { form: VeilFormState }): ReactNode {
  const { stockPersonas, ownPersonas } = values;
  return (
    <FormCard title="Personas" lead="Each is an arm. Your own are sent as you write them, in every language.">
      <div>
        {Object.entries(STOCK_PERSONAS).map(([code, name]) => (
          <Tick
            key={code}
            checked={stockPersonas.includes(code)}
            onChange={() => change({ stockPersonas: toggled(stockPersonas, code) })}
          >
            {name}
          </Tick>
        ))}
      </div>
      {ownPersonas.map((persona, index) => {
        const edit = (changes: Partial<typeof persona>): void =>
          change({ ownPersonas: ownPersonas.with(index, { ...persona, ...changes }) });
        return (
          <div key={index} className="space-y-3 border-l-2 pl-4">
            <TextField
              label={`Name of persona ${index + 1}`}
              value={persona.name}
              onChange={(name) => edit({ name })}
            />
            <TextAreaField
              label={`Descriptions of persona ${index + 1}`}
              hint="One a line, such as “You are a retired nurse.” They are dealt to the seats."
              value={persona.descriptions}
              onChange={(descriptions) => edit({ descriptions })}
            />
            <RowButton
              subject={`persona ${index + 1}`}
              onClick={() => {
                change({ ownPersonas: ownPersonas.toSpliced(index, 1) });
                onRowRemoved("personas", stockPersonas.length + index);
              }}
            >
              Remove
            </RowButton>
          </div>
        );
      })}
      <FaultText>{faultAt("personas")}</FaultText>
      <RowButton
        subject="of your own"
        onClick={() => change({ ownPersonas: [...ownPersonas, { name: "", descriptions: "" }] })}
      >
        Add a persona
      </RowButton>
    </FormCard>
  );
}
