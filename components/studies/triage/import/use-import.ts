import { wrap, type Remote } from "comlink";
import { useEffect, useRef, useState } from "react";
import { getErrorMessage, isInputError, type InputFault } from "@/lib/base/input-error";
import type { StoredDraws } from "@/lib/studies/triage/cohorts/import/draw-cohorts";
import type { ImportSession, Opened, Preview } from "@/lib/studies/triage/cohorts/import/import-session";
import type { Reading } from "@/lib/studies/triage/cohorts/import/reading";
import { checkFileSize } from "@/lib/tables/sheet";

type Choice = Parameters<ImportSession["open"]>[0];
export type Source = NonNullable<Parameters<ImportSession["open"]>[1]>;

export interface ImportState {
  /** The file's name. Null until one has been opened. */
  name: string | null;
  opened: Opened | null;
  choice: Choice;
  reading: Reading | null;
  preview: Preview | null;
  /** Why the file, or the latest choice of sheet, header or encoding, could not be opened. */
  faults: InputFault[];
  /** True while the preview does not yet reflect the user's latest choices. */
  isWorking: boolean;
}

export interface Importer extends ImportState {
  open(source: Source): void;
  choose(choice: Choice): void;
  change(changes: Partial<Reading>): void;
  close(): void;
  json(): Promise<string>;
  keyCsv(): Promise<string>;
}

const NOTHING: ImportState = {
  name: null,
  opened: null,
  choice: {},
  reading: null,
  preview: null,
  faults: [],
  isWorking: false,
};

/** The table is kept in a web worker, so that the page stays responsive while 100,000 rows are read. */
export function useImport(storedDraws: StoredDraws): Importer {
  const [state, setState] = useState(NOTHING);
  const session = useRef<Remote<ImportSession>>(null);
  /** The newest reading that is not yet previewed. Those typed in between are skipped. */
  const queue = useRef<{ next?: { reading: Reading | null }; isBusy: boolean }>({ isBusy: false });
  const update = (changes: Partial<ImportState>): void => setState((before) => ({ ...before, ...changes }));
  const fail = (error: unknown): void =>
    update({
      isWorking: false,
      faults: isInputError(error)
        ? error.faults
        : [{ field: "", message: `The table could not be read: ${getErrorMessage(error)}` }],
    });

  useEffect(() => {
    const worker = new Worker(new URL("./import-worker.ts", import.meta.url));
    session.current = wrap(worker);
    return () => worker.terminate();
  }, []);

  async function preview(reading: Reading | null): Promise<void> {
    const line = queue.current;
    line.next = { reading };
    if (line.isBusy) return;
    line.isBusy = true;
    try {
      for (let job: typeof line.next | undefined; (job = line.next);) {
        line.next = undefined;
        const shown = await session.current?.preview(job.reading);
        update({ preview: shown, isWorking: line.next !== undefined });
      }
    } finally {
      line.isBusy = false;
    }
  }

  /** Another encoding changes the letters and not the columns, so the user's choices still hold. */
  const isSameTable = ({ sheet, headerRow }: Choice): boolean =>
    sheet === state.choice.sheet && headerRow === state.choice.headerRow;

  async function open(choice: Choice, source?: Source): Promise<void> {
    if (source) checkFileSize(source.blob.size);
    update({ isWorking: true, faults: [] });
    if (source) await session.current?.setStoredDraws(storedDraws);
    const opened = await session.current?.open(choice, source);
    if (!opened || opened.faults.length > 0) return update({ faults: opened?.faults, isWorking: false });
    const reading = !source && isSameTable(choice) ? state.reading : (opened.table?.guess ?? null);
    update({ ...(source && { name: source.name ?? "Pasted table" }), opened, choice, reading, preview: null });
    await preview(reading);
  }

  const mayStartAgain = (): boolean =>
    state.reading === (state.opened?.table?.guess ?? null) ||
    confirm("Start again? The choices that you made for this table will be lost.");

  return {
    ...state,
    open: (source) => void open({}, source).catch(fail),
    choose(choice) {
      if (isSameTable(choice) || mayStartAgain()) open(choice).catch(fail);
    },
    change(changes) {
      const reading = state.reading && { ...state.reading, ...changes };
      update({ reading, isWorking: true, faults: [] });
      preview(reading).catch(fail);
    },
    close: () => void (mayStartAgain() && setState(NOTHING)),
    json: async () => (await session.current?.json()) ?? "[]",
    keyCsv: async () => (await session.current?.keyCsv()) ?? "",
  };
}
