"use client";

import { useRouter } from "next/navigation";
import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from "react";
import { attempt, type ActionResult } from "@/components/ui/action-result";
import { Disclosure } from "@/components/ui/disclosure";
import { FaultText } from "@/components/ui/fields";
import { Notice } from "@/components/ui/notice";
import { useHydrated } from "@/components/ui/use-hydrated";
import { useUnsavedWarning } from "@/components/ui/use-unsaved-warning";
import { itemAt } from "@/lib/base/collections";
import type { Code } from "@/lib/studies/coding/codebook";
import type { Answer } from "@/lib/studies/coding/review";
import { CodeText } from "./code-text";
import { ReviewButton } from "./review-button";

const NOT_HANDED_IN = { faults: [{ field: "", message: "You have not handed in." }] };

interface Props {
  turn: number;
  codes: Code[];
  saved: (boolean | null)[];
  isFixed: boolean;
  previous: string | null;
  next: string | null;
  save(answer: Answer): Promise<ActionResult<void>>;
  /** Null until the coder may hand in. */
  handIn: { isEarly: boolean; action: () => Promise<ActionResult<void>> } | null;
}

/** Saves each answer as it is given. One that was not saved stays on the page, and is sent again with the next. */
export function AnswerSheet({ turn, codes, saved, isFixed, previous, next, save, handIn }: Props): ReactNode {
  const [router, isReady] = [useRouter(), useHydrated()];
  const [given, setGiven] = useState<Record<number, boolean>>({});
  const [current, setCurrent] = useState(Math.max(0, saved.indexOf(null)));
  const [fault, setFault] = useState("");
  const answers = saved.map((stored, code) => (isFixed ? stored : (given[code] ?? stored)));
  useUnsavedWarning(answers.some((shown, code) => shown !== saved[code]));

  const unsent = useRef<Answer[]>([]);
  const sending = useRef(Promise.resolve(true));
  // A key that is meant for the next turn must not change this one.
  const isLeaving = useRef(false);

  /** True once every answer is saved. */
  function send(): Promise<boolean> {
    return (sending.current = sending.current.then(async () => {
      while (unsent.current.length > 0) {
        const { faults } = await attempt(() => save(itemAt(unsent.current, 0)));
        setFault(faults?.map(({ message }) => message).join(" ") ?? "");
        if (faults) return false;
        unsent.current.shift();
      }
      return true;
    }));
  }

  async function leave(href: string | null): Promise<void> {
    if (!href) return;
    isLeaving.current = true;
    if (isFixed || (await send())) router.push(href);
    else isLeaving.current = false;
  }

  function answer(code: number, present: boolean): void {
    if (isFixed || isLeaving.current) return;
    unsent.current.push({ turn, code, present });
    setGiven((before) => ({ ...before, [code]: present }));
    setCurrent(Math.min(code + 1, codes.length - 1));
    void send();
    // Only the answer that completes a turn moves on, so that a correction stays in view.
    if (answers[code] === null && !answers.with(code, present).includes(null)) void leave(next);
  }

  const onKey = useEffectEvent((event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const actions: Record<string, () => void> = {
      y: () => answer(current, true),
      n: () => answer(current, false),
      j: () => setCurrent(Math.min(current + 1, codes.length - 1)),
      k: () => setCurrent(Math.max(current - 1, 0)),
      arrowleft: () => void leave(previous),
      arrowright: () => void leave(next),
    };
    actions[event.key.toLowerCase()]?.();
  });
  useEffect(() => {
    const listen = (event: KeyboardEvent): void => onKey(event);
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  }, []);

  const handInButton = handIn && (
    <ReviewButton action={async () => ((await send()) ? handIn.action() : NOT_HANDED_IN)}>Hand in</ReviewButton>
  );
  return (
    <div className="space-y-3 self-start lg:sticky lg:top-4">
      <ol className="card overflow-hidden">
        {codes.map((definition, code) => (
          <li
            key={definition.name}
            aria-current={code === current}
            className={`flex items-start gap-2 border-s-4 px-3 py-2 ${code === current ? "border-current" : "border-transparent"}`}
          >
            <CodeText code={definition} />
            {[true, false].map((present) => (
              <button
                key={String(present)}
                type="button"
                className={`button button-small ${answers[code] === present ? "button-primary" : ""}`}
                aria-label={`${definition.name}: ${present ? "Yes" : "No"}`}
                aria-pressed={answers[code] === present}
                disabled={isFixed || !isReady}
                onClick={() => answer(code, present)}
              >
                {present ? "Yes" : "No"}
              </button>
            ))}
          </li>
        ))}
      </ol>
      <div role="alert" className="space-y-2">
        {fault && (
          <>
            <FaultText>{`Your last answers are not saved yet. ${fault}`}</FaultText>
            <button type="button" className="button" onClick={() => void send()}>
              Save them again
            </button>
          </>
        )}
      </div>
      <div className="flex flex-wrap items-center gap-3">
        {Object.entries({ Previous: previous, Next: next }).map(([label, href]) => (
          <button
            key={label}
            type="button"
            className="button"
            disabled={!href || !isReady}
            onClick={() => void leave(href)}
          >
            {label}
          </button>
        ))}
        <p className="text-sm text-muted">Y and N answer, J and K choose a code, and ← and → a turn.</p>
      </div>
      {handIn?.isEarly === false && (
        <Notice title="Your labels count once you hand in, and can then no longer change">{handInButton}</Notice>
      )}
      {handIn?.isEarly && (
        <Disclosure summary="Stop early">
          <p>
            Your labels count once you hand in. You can then neither change them nor code the other turns, and no rate
            is corrected until somebody has.
          </p>
          {handInButton}
        </Disclosure>
      )}
    </div>
  );
}
