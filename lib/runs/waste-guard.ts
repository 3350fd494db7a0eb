import { getOrCreate, groupBy, sortedBy } from "@/lib/base/collections";
import { countOf } from "@/lib/base/wording";
import type { ReplyStatus } from "@/lib/study/ask-with-repairs";

export const UNUSABLE = "unusable";

/** A batch is judged once it has had this many turns, and pauses if at most one in as many was usable. */
const FIRST_TURNS = 8;
/** At any later time it takes this many in a row, so that a long batch is not paused by chance. */
const TURNS_IN_A_ROW = 24;
/** Runs that fail in a row: before any has finished, and after. */
const [FIRST_FAILURES, LATER_FAILURES] = [5, 10];

type Unusable = Exclude<ReplyStatus, "valid">;

const CURES: Record<Unusable, string> = {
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

/** Notices a batch that is paying for nothing, whatever the cause. It goes by counts, never by a fault's wording. */
export class WasteGuard {
  private readonly all = new Tally();
  private readonly byModel = new Map<string, Tally>();
  private failures = 0;
  private hasFinishedRuns: boolean;

  /** `isAtStart` is false for a batch that is resumed with runs done, whose first turns are past. */
  constructor(
    private readonly isAtStart: boolean,
    private readonly cureForInfeasible: string = CURES.infeasible,
  ) {
    this.hasFinishedRuns = !isAtStart;
  }

  /** Why to pause after this turn, or null. */
  countTurn(model: string, status: ReplyStatus): string | null {
    const own = getOrCreate(this.byModel, model, () => new Tally());
    this.all.add(status);
    // That one seat's model refuses is a finding, as long as the other's turns are usable.
    if (status !== "refused" && status !== "blocked") own.add(status);
    return this.judge(own, ` of ${model}`) ?? this.judge(this.all, "");
  }

  countFinishedRun(): void {
    [this.failures, this.hasFinishedRuns] = [0, true];
  }

  /** Why to pause after this run's failure, or null. */
  countFailedRun(reason: string): string | null {
    if (++this.failures < (this.hasFinishedRuns ? LATER_FAILURES : FIRST_FAILURES)) return null;
    return `${this.failures} runs in a row failed, so the rest probably would too. Put right what the last one met, then resume; or change the study and run it again. ${reason}`;
  }

  private judge({ turns, inARow, unusable }: Tally, whose: string): string | null {
    const isBadStart = this.isAtStart && turns >= FIRST_TURNS && (turns - unusable.length) * FIRST_TURNS <= turns;
    if (!isBadStart && inARow < TURNS_IN_A_ROW) return null;
    const causes = groupBy(isBadStart ? unusable : unusable.slice(-inARow), (status) => status);
    const [[commonest = "unreadable"] = []] = sortedBy([...causes], ([, found]) => -found.length);
    const which = isBadStart ? `${unusable.length} of the first ${countOf(turns, "turn")}` : `The last ${inARow} turns`;
    const cure = commonest === "infeasible" ? this.cureForInfeasible : CURES[commonest];
    return `${which}${whose} were unusable. ${cure} Then run the batch again; or resume this one to go on regardless.`;
  }
}
