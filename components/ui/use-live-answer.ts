import { useEffect, useState } from "react";
import { attempt, type ActionResult } from "./action-result";

const TYPING_PAUSE_MS = 200;

/**
 * Asks a server action about `question` whenever typing pauses, unless that is null. `result` is the latest answer,
 * which may be to an earlier question.
 */
export function useLiveAnswer<Value>(
  action: (question: unknown) => Promise<ActionResult<Value>>,
  question: object | null,
): { result: ActionResult<Value> | undefined; isCurrent: boolean } {
  const asked = question && JSON.stringify(question);
  const [answer, setAnswer] = useState<{ asked: string; result: ActionResult<Value> }>();
  useEffect(() => {
    if (asked === null) return;
    let isWanted = true;
    const ask = async (): Promise<void> => {
      const result = await attempt(() => action(JSON.parse(asked)));
      if (isWanted) setAnswer({ asked, result });
    };
    const timer = setTimeout(() => void ask(), TYPING_PAUSE_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [asked, action]);
  return { result: asked === null ? undefined : answer?.result, isCurrent: answer?.asked === asked };
}
