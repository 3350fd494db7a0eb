import { itemAt } from "@/lib/base/collections";
import { formatList, pluralise } from "@/lib/base/wording";
import type { PanelFigure } from "@/lib/figures/figure";
import { formatNumber } from "@/lib/figures/figure-table";
import type { Cell, DataTable, View } from "@/lib/figures/view";
import { RULES } from "@/lib/models/model-name";
import { wilsonInterval } from "@/lib/stats/clustered-rate";
import { mean } from "@/lib/stats/moments";
import { rotatesInPlay } from "@/lib/studies/commons/results";
import { COMMONS_NAMES } from "@/lib/studies/commons/spec";
import { runHref } from "@/lib/transcripts/links";
import { groupByArm, PUBLISHED, PUBLISHED_TITLE, type ArmResults } from "./arm-results";
import { cautionsFor, describeBatchSource, type CommonsBatch } from "./captions";

interface Tally {
  hits: number;
  of: number;
}

function tallyRotation({ searches }: ArmResults): Record<"taught" | "played", Tally> {
  const digests = searches.map(({ digest }) => digest);
  const [labelled, played] = [
    digests.filter(({ teaching }) => teaching),
    digests.filter(({ duties }) => duties.length > 0),
  ];
  return {
    taught: { hits: labelled.filter(({ teaching }) => teaching?.teaches).length, of: labelled.length },
    played: { hits: played.filter(rotatesInPlay).length, of: played.length },
  };
}

export function rotationView(batch: CommonsBatch): View {
  const { snapshot } = batch;
  if (snapshot.game !== "cleanup") return { finding: "Gathering has no duty to rotate.", remarks: [], blocks: [] };
  const arms = groupByArm(batch).map((arm) => ({ ...arm, ...tallyRotation(arm) }));
  const labelled =
    snapshot.researcher === RULES ? "read from the template’s settings" : `model-labelled by ${snapshot.researcher}`;
  const words = ({ hits, of }: Tally): string => `${hits} of ${of}`;
  const measures = [
    { id: "taught", label: `The kept pipeline teaches it (${labelled})`, role: "joint", hollow: true, lane: 0 },
    { id: "played", label: "It shows in play", role: "joint", hollow: false, lane: 1 },
  ] as const;
  const figure: PanelFigure = {
    kind: "dots",
    id: "rotation",
    title: "How often duty rotation appeared",
    categoryTitle: "Arm",
    categories: arms.map(({ name }) => name),
    unit: "searches",
    series: [...measures],
    panels: [
      {
        ...{
          id: "rotation",
          title: "Searches with rotation",
          subtitle: "",
          meaning: "",
          axisTitle: "Share of searches (%)",
          decimals: 0,
          ticks: [0, 25, 50, 75, 100],
        },
        points: arms.flatMap((arm, category) =>
          measures.map(({ id }) => {
            const { hits, of } = arm[id];
            const [low, high] = wilsonInterval(hits / of, of);
            return {
              series: id,
              category,
              n: of,
              href: arm.href,
              value: of > 0 ? (100 * hits) / of : null,
              interval: of > 0 ? [100 * low, 100 * high] : null,
            };
          }),
        ),
      },
    ],
    notes: [
      "A line is Wilson’s 95% interval. Rotation shows in play when it is detected in more than half of a search’s fresh episodes.",
    ],
    source: describeBatchSource(batch),
  };
  const evennessOf = ({ searches }: ArmResults): Cell => {
    const values = searches.flatMap(({ digest }) => digest.duties.map(({ evenness }) => evenness));
    return values.length > 0 ? { text: formatNumber(mean(values), 2), exact: mean(values) } : "–";
  };
  const counts: DataTable = {
    kind: "table",
    id: "rotation-counts",
    title: "Rotation, counted",
    columns: ["Arm", ...["Taught", "In play", "Evenness of cleaning"].map((label) => ({ figure: label }))],
    groups: [
      {
        title: "This batch",
        rows: arms.map((arm) => [
          { text: arm.name, href: arm.href },
          words(arm.taught),
          words(arm.played),
          evennessOf(arm),
        ]),
      },
      {
        title: PUBLISHED_TITLE,
        rows: PUBLISHED.flatMap(({ name, taught }) => (taught ? [[name, taught, "–", "–"]] : [])),
      },
    ],
    notes: [
      `“Taught” is ${labelled}, without the searches whose label could not be read. Evenness is 1 when all cleaned equally much, and 0.2 when two of ten did. The author’s own log suggests 3 of 4 for maximin.`,
    ],
    source: describeBatchSource(batch),
  };
  const quoted = batch.finished.flatMap(({ id, input, digest }) =>
    (digest.teaching?.lines ?? []).map((line) => [
      { text: `${itemAt(snapshot.arms, input.arm).name}, search ${input.number}`, href: runHref(COMMONS_NAMES, id) },
      line,
    ]),
  );
  const quotations: DataTable = {
    kind: "table",
    id: "rotation-lines",
    title: "The lines that teach it",
    columns: ["Search", "Line of the kept pipeline"],
    groups: [{ rows: quoted }],
    notes: [`The choice of lines is ${labelled}. Each was checked to be in the pipeline.`],
    source: describeBatchSource(batch),
  };
  const full = arms.filter(({ reach }) => reach === "all").filter(({ searches }) => searches.length > 0);
  const unchanged = batch.finished.filter(({ digest }) => digest.kept === 0).length;
  return {
    finding:
      full.length === 0
        ? "No full search has finished."
        : `The kept pipeline taught rotation in ${formatList(full.map(({ taught, objective }) => `${words(taught)} searches for ${objective}`))}. It showed in play in ${formatList(full.map(({ played }) => words(played)))}.`,
    remarks: [
      `Whether a pipeline teaches it is ${labelled}. Whether it shows is measured from who cleaned when.`,
      ...(unchanged > 0
        ? [
            `${pluralise(unchanged, "search", "searches")} kept no change. The starting pipeline teaches no rotation, so no label was asked for there.`,
          ]
        : []),
    ],
    blocks: [...cautionsFor(snapshot), figure, counts, ...(quoted.length > 0 ? [quotations] : [])],
  };
}
