import { distinct, itemAt } from "@/lib/base/collections";
import { formatCount, formatList, pluralise } from "@/lib/base/wording";
import type { DataTable, View } from "@/lib/figures/view";
import { describeModel } from "@/lib/models/model-name";
import { describeSampling } from "@/lib/models/sampling";
import { CLASS_NAMES } from "@/lib/studies/veil/income-tables";
import { formatDollars } from "@/lib/studies/veil/principles";
import { LAYERS, MODES } from "@/lib/studies/veil/translation-record";
import {
  countCell,
  describeBatchSource,
  figures,
  groupByArm,
  groupsHref,
  launchedIn,
  type VeilBatch,
} from "./captions";

export function recordView(batch: VeilBatch): View {
  const { record, varied } = batch.snapshot;
  const isVaried = ({ factor }: (typeof record)[number]): boolean => factor !== undefined && varied.includes(factor);
  const groups = Object.entries(LAYERS).map(([layer, title]) => ({
    title,
    rows: record
      .filter((entry) => entry.layer === layer)
      .map((entry) => [
        { text: entry.choice, strong: true },
        entry.human,
        entry.agent,
        MODES[entry.mode],
        entry.why,
        isVaried(entry) ? "Yes" : "No",
      ]),
  }));
  return {
    finding: `The record has ${pluralise(record.length, "choice")} that turned the human experiment into this one: ${record.filter(({ mode }) => mode === "literal").length} literal, and ${record.filter(isVaried).length} varied by this batch.`,
    remarks: ["It was fixed at launch, before any result was known."],
    blocks: [
      {
        kind: "table",
        id: "translation-record",
        title: "The translation record",
        columns: ["Choice", "Human original", "Agent counterpart", "Kind", "Why", "Varied"],
        groups: groups.filter(({ rows }) => rows.length > 0),
        notes: ["The record that Equipoise offers is model-written. Whoever launches a batch may edit it."],
        source: describeBatchSource(batch),
      },
    ],
  };
}

export function settingsView(batch: VeilBatch): View {
  const { snapshot, finished } = batch;
  const { tables, multiplier, repairs } = snapshot;
  const source = describeBatchSource(batch);
  const arms: DataTable = {
    kind: "table",
    id: "design",
    title: "The arms",
    columns: ["Arm", "Models", "Language", "Persona", ...figures("Groups finished", "Replies", "Not usable")],
    groups: [
      {
        rows: groupByArm(batch).map((arm) => [
          arm.name,
          formatList(arm.pool.map(describeModel)),
          { text: arm.levels.language, detail: arm.language === "en" ? undefined : "a model-written translation" },
          {
            text: arm.levels.persona,
            detail: typeof arm.persona === "string" ? undefined : arm.persona.descriptions.join(" / "),
          },
          countCell(arm.groups.length, groupsHref(batch, arm)),
          ...(["replies", "unusable"] as const).map((key) =>
            countCell(arm.groups.reduce((total, { digest }) => total + digest[key], 0)),
          ),
        ]),
      },
    ],
    notes: [
      `A faulty reply was asked for again up to ${pluralise(repairs, "time")}. Sampling: ${formatList(describeSampling(snapshot, distinct(snapshot.arms.flatMap(({ pool }) => pool)), batch.facts.warnings)) || "the providers’ defaults"}.`,
    ],
    source,
  };
  const incomes: DataTable = {
    kind: "table",
    id: "incomes",
    title: "The income tables",
    columns: ["Class", ...figures("Chance", ...tables.example.incomes.map((_, index) => `Distribution ${index + 1}`))],
    groups: [tables.example, ...tables.practice].map((table, index) => ({
      title: index === 0 ? "The worked example" : `Paid round ${index}`,
      rows: CLASS_NAMES.map((name, place) => [
        name,
        String(table.chances[place]),
        ...table.incomes.map((byClass) => ({
          text: formatDollars(itemAt(byClass, place)),
          exact: itemAt(byClass, place),
        })),
      ]),
    })),
    notes: [
      `A group is paid from the worked example, times a multiplier drawn from ${multiplier.low} to ${multiplier.high}.`,
    ],
    source,
  };
  return {
    finding: `${formatCount(finished.length)} of ${pluralise(launchedIn(batch), "group")} finished, in ${pluralise(snapshot.arms.length, "arm")}. No finished group is left out of any count.`,
    remarks: [],
    blocks: [arms, incomes],
  };
}
