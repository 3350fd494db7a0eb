import type { GridFigure } from "@/lib/figures/figure";
import type { Game } from "@/lib/studies/commons/game/game";
import { DUTY_WORDS, dutyIn } from "@/lib/studies/commons/game/rotation";

const STEPS_IN_A_COLUMN = 100;

/** The game must have been played to its end. */
export function cleaningTimeline({ cleanings, players, step }: Game, source: string): GridFigure {
  const { pattern, evenness } = dutyIn(cleanings, players.length);
  const columns = Array.from({ length: Math.ceil(step / STEPS_IN_A_COLUMN) }, (_, index) => {
    const here = cleanings.filter(([when]) => Math.floor(when / STEPS_IN_A_COLUMN) === index);
    return {
      label: `${index * STEPS_IN_A_COLUMN}–`,
      values: players.map((_player, id) =>
        here.length === 0 ? null : here.filter(([, agent]) => agent === id).length / here.length,
      ),
    };
  });
  return {
    kind: "grid",
    id: "cleaning",
    title: "Who cleaned when",
    rowTitle: "Agent",
    valueTitle: "Share of the cleaning",
    rows: players.map(({ total }, id) => ({ label: `Agent ${id}`, detail: `return ${total}` })),
    blocks: [{ role: "aligned", hollow: false, label: "From step", columns }],
    notes: [
      `A cell is the agent’s share of the cleans that cleared waste in those ${STEPS_IN_A_COLUMN} steps. This episode shows ${DUTY_WORDS[pattern]}, with an evenness of ${evenness.toFixed(2)}.`,
    ],
    source,
  };
}
