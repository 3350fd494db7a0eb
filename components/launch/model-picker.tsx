import { useId, useState, type ReactNode } from "react";
import type { ListModels } from "@/components/settings/provider-row";
import { attempt } from "@/components/ui/action-result";
import { SelectField, TextField, type Choice } from "@/components/ui/fields";
import type { ProviderStatus } from "@/lib/models/model-gateway";
import { RULES, whyNoEmbeddings } from "@/lib/models/model-name";
import { BM25 } from "@/lib/retrieval/retrieval";
import type { PickedModel } from "./picked-model";

export interface ModelSources {
  providers: ProviderStatus[];
  listModels: ListModels;
}

interface Props extends ModelSources {
  value: PickedModel;
  fault?: string;
  onChange(value: PickedModel): void;
}

interface Purpose {
  providerLabel: string;
  modelLabel: string;
  /** The option that needs no model, such as rule-based agents. */
  without: Choice;
  labelOf(provider: string): string;
  findProblem(provider: string): string | null;
}

const SPEAKING: Purpose = {
  providerLabel: "Provider",
  modelLabel: "Model",
  without: { value: RULES, label: "Rule-based, not a language model" },
  labelOf: (provider) => provider,
  findProblem: () => null,
};

const EMBEDDING: Purpose = {
  providerLabel: "Find passages by",
  modelLabel: "Embedding model",
  without: { value: BM25, label: "Keywords (BM25), which calls no model" },
  labelOf: (provider) => `Embeddings from ${provider}`,
  findProblem: whyNoEmbeddings,
};

function Picker({ purpose, value, fault, onChange, providers, listModels }: Props & { purpose: Purpose }): ReactNode {
  const { without, labelOf, findProblem } = purpose;
  const listId = useId();
  const [listed, setListed] = useState<Record<string, { ids: string[]; note: string }>>({});
  const needsModel = (provider: string): boolean => provider !== without.value && !findProblem(provider);

  async function loadModels(provider: string): Promise<void> {
    if (!needsModel(provider) || listed[provider]?.ids.length) return;
    const result = await attempt(() => listModels(provider));
    const found = result.faults
      ? { ids: [], note: result.faults.map(({ message }) => message).join(" ") }
      : { ids: result.value, note: "" };
    setListed((before) => ({ ...before, [provider]: found }));
  }

  const choices = [
    without,
    ...providers.map(({ name, state }) => ({
      value: name,
      label: labelOf(name) + (findProblem(name) ? " (it has none)" : state === "not-set" ? " (no key)" : ""),
    })),
  ];
  if (!choices.some((choice) => choice.value === value.provider))
    choices.push({ value: value.provider, label: `${labelOf(value.provider)} (not set)` });

  return (
    <>
      <SelectField
        label={purpose.providerLabel}
        choices={choices}
        value={value.provider}
        fault={findProblem(value.provider) ?? undefined}
        onChange={(provider) => {
          onChange({ ...value, provider });
          void loadModels(provider);
        }}
      />
      {needsModel(value.provider) && (
        <>
          <TextField
            label={purpose.modelLabel}
            list={listId}
            spellCheck={false}
            hint={!fault && (listed[value.provider]?.note || "Choose from the provider's list, or type an id.")}
            value={value.modelId}
            fault={fault}
            onChange={(modelId) => onChange({ ...value, modelId })}
            onFocus={() => !listed[value.provider] && void loadModels(value.provider)}
          />
          <datalist id={listId}>
            {listed[value.provider]?.ids.map((id) => (
              <option key={id} value={id} />
            ))}
          </datalist>
        </>
      )}
    </>
  );
}

/** `without` says what happens with no model, where that is not a rule-based agent. */
export function ModelPicker({ without = SPEAKING.without.label, ...props }: Props & { without?: string }): ReactNode {
  return <Picker purpose={{ ...SPEAKING, without: { value: RULES, label: without } }} {...props} />;
}

export function RetrievalPicker(props: Props): ReactNode {
  return (
    <div className="grid grid-cols-1 gap-4 sm:grid-cols-2">
      <Picker purpose={EMBEDDING} {...props} />
    </div>
  );
}
