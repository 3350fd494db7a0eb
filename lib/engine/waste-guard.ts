import { getOrCreate, groupBy, sortedBy } from "@/lib/base/collections";
import type { Batch } from "@/lib/store/batches";
import { isDeclined, type ReplyStatus } from "@/lib/study-kit/ask-with-repairs";

export const UNUSABLE = "unusable";

/** A batch is judged once it has had this many turns, and pauses if at most one in as many was usable. */
const FIRST_TURNS = 8;
/** At any later time it takes this many in a row, so that a long batch is not paused by chance. */
const TURNS_IN_A_ROW = 24;
/** Runs in a row that fail, or in which most turns are unusable: before any has gone well, and after. */
const [FIRST_FAILED_RUNS, FIRST_WASTED_RUNS, LATER_RUNS] = [5, 3, 10];

type Unusable = Exclude<ReplyStatus, "valid">;

const ADVICE: Record<Unusable, string> = {
  "cut-off": "They were cut off. Raise the token limit, lower the effort, or give the model a larger context.",
  unreadable: "They could not be read. Use a stronger model, or a server that holds replies to a JSON schema.",
  infeasible: "They broke the study's rules. Use a stronger model.",
  refused: "The model refused. Read its reasons, then change the instructions or the model.",
  blocked: "A safety filter blocked them. Relax the filter, or use another provider.",
};

class Tally {
  turns = 0;
  inARow = 0;
  readonly unusable: Unusable[] = [];

  add(status: ReplyStatus): void {
    this.turns++;
    this.inARow = status === "valid" ? 0 : this.inARow + 1;
    if (status !== "valid") this.unusable.push(status);
  }
}

/** Notices a batch that is paying for nothing, whatever the cause. Each count gives the reason to pause, or null. */
export class WasteGuard {
  private readonly all = new Tally();
  private readonly byModel = new Map<string, Tally>();
  /** False for a resumed batch that already has finished runs. */
  private readonly isAtStart: boolean;
  private hasGoneWell: boolean;
  private failedRuns = 0;
  private wastedRuns = 0;

  constructor(
    private readonly batch: Pick<Batch, "doneRuns" | "concurrency">,
    private readonly infeasibleAdvice: string = ADVICE.infeasible,
  ) {
    this.isAtStart = batch.doneRuns === 0;
    this.hasGoneWell = !this.isAtStart;
  }

  countTurn(model: string, status: ReplyStatus): string | null {
    this.all.add(status);
    // That one seat is refused or blocked is a finding, as long as the other's turns are usable. Such turns also end
    // sooner than the usable ones in flight beside them, so it takes more of them.
    if (isDeclined(status)) return this.judge(this.all, "", 2 * this.batch.concurrency);
    const own = getOrCreate(this.byModel, model, () => new Tally());
    own.add(status);
    if (status === "valid") return null;
    return this.judge(own, ` of ${model}`) ?? this.judge(this.all, "");
  }

  /** This catches runs whose easy first turns are usable, and whose others are not. */
  countFinishedRun(turns: ReplyStatus[]): string | null {
    const faulty = turns.filter((status) => status !== "valid" && !isDeclined(status)) as Unusable[];
    this.failedRuns = 0;
    this.wastedRuns = faulty.length > turns.length / 2 ? this.wastedRuns + 1 : 0;
    this.hasGoneWell ||= this.wastedRuns === 0;
    if (this.wastedRuns < (this.hasGoneWell ? LATER_RUNS : FIRST_WASTED_RUNS)) return null;
    return this.explain(`In ${this.wastedRuns} runs in a row, most turns`, faulty);
  }

  countFailedRun(reason: string): string | null {
    if (++this.failedRuns < (this.hasGoneWell ? LATER_RUNS : FIRST_FAILED_RUNS)) return null;
    return `${this.failedRuns} runs in a row failed, so the rest probably would too. Put right what the last one met, then resume; or change the study and run it again. ${reason}`;
  }

  private judge({ turns, inARow, unusable }: Tally, whose: string, more: number = 0): string | null {
    if (this.isAtStart && turns >= FIRST_TURNS + more && (turns - unusable.length) * FIRST_TURNS <= turns)
      return this.explain(`${unusable.length} of the first ${turns} turns${whose}`, unusable);
    return inARow >= TURNS_IN_A_ROW + more
      ? this.explain(`The last ${inARow} turns${whose}`, unusable.slice(-inARow))
      : null;
  }

  private explain(which: string, unusable: Unusable[]): string {
    const [[commonest = "unreadable"] = []] = sortedBy(
      [...groupBy(unusable, (status) => status)],
      ([, found]) => -found.length,
    );
    const advice = commonest === "infeasible" ? this.infeasibleAdvice : ADVICE[commonest];
    return `${which} were unusable. ${advice} Then run the batch again; or resume this one to go on regardless.`;
  }
}
