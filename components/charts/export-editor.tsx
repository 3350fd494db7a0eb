import { useState, type ReactNode } from "react";
import { withStorage } from "@/components/ui/browser-storage";
import { TextField, Tick, toggled } from "@/components/ui/fields";
import { editFigure, listLabels, NO_EDITS, type FigureEdits } from "@/lib/figures/edit-figure";
import type { Figure } from "@/lib/figures/figure";
import { drawFigure } from "@/lib/figures/svg/draw-figure";

// Edits are kept for one figure of one batch, so that a name never lands on another batch's agents.

export function loadEdits(key: string): FigureEdits {
  const stored = withStorage(
    "localStorage",
    (storage) => JSON.parse(storage.getItem(`edits of ${key}`) ?? "{}") as object,
  );
  return { ...NO_EDITS, ...stored };
}

export function ExportEditor({
  figure,
  storageKey,
  onClose,
}: {
  figure: Figure;
  storageKey: string;
  onClose(): void;
}): ReactNode {
  const [edits, setEdits] = useState(() => loadEdits(storageKey));
  function change(changes: Partial<FigureEdits>): void {
    const changed = { ...edits, ...changes };
    withStorage("localStorage", (storage) => storage.setItem(`edits of ${storageKey}`, JSON.stringify(changed)));
    setEdits(changed);
  }
  const panels = "panels" in figure && figure.panels.length > 1 ? figure.panels : [];
  const { svg, width, height } = drawFigure(editFigure(figure, edits), edits);
  return (
    <div
      role="group"
      aria-label="Edit for export"
      className="grid grid-cols-1 gap-6 lg:grid-cols-[18rem_minmax(0,1fr)]"
    >
      <div className="space-y-2">
        {listLabels(figure).map((label) => (
          <TextField
            key={label}
            label={label}
            placeholder={label}
            maxLength={120}
            value={Object.hasOwn(edits.names, label) ? (edits.names[label] ?? "") : ""}
            onChange={(name) => change({ names: { ...edits.names, [label]: name } })}
          />
        ))}
        <div>
          {panels.map(({ id, title }) => (
            <Tick
              key={id}
              checked={!edits.hiddenPanels.includes(id)}
              onChange={() => change({ hiddenPanels: toggled(edits.hiddenPanels, id) })}
            >
              Panel: {title}
            </Tick>
          ))}
          <Tick checked={edits.isCaptioned} onChange={() => change({ isCaptioned: !edits.isCaptioned })}>
            With title and caption
          </Tick>
        </div>
        <div className="flex gap-2">
          <button type="button" className="button button-small" onClick={onClose}>
            Done
          </button>
          <button type="button" className="button button-small" onClick={() => change(NO_EDITS)}>
            Reset
          </button>
        </div>
      </div>
      <svg
        role="img"
        aria-label="The figure as it will be exported"
        viewBox={`0 0 ${width} ${height}`}
        className="rounded border"
        dangerouslySetInnerHTML={{ __html: svg }}
      />
    </div>
  );
}
