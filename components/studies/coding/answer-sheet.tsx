"use client";

import { useRouter } from "next/navigation";
import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from "react";
import { attempt, type ActionResult } from "@/components/ui/action-result";
import { FaultText } from "@/components/ui/fields";
import { useHydrated } from "@/components/ui/use-hydrated";
import { useUnsavedWarning } from "@/components/ui/use-unsaved-warning";
import type { Code } from "@/lib/studies/coding/codebook";
import type { Answer } from "@/lib/studies/coding/review";

interface Props {
  turn: number;
  codes: Code[];
  saved: (boolean | null)[];
  isFixed: boolean;
  previous: string | null;
  next: string | null;
  save(answer: Answer): Promise<ActionResult<void>>;
}

/** Saves each answer as it is given. One that was not saved is taken off the page again. */
export function AnswerSheet({ turn, codes, saved, isFixed, previous, next, save }: Props): ReactNode {
  const [router, isReady] = [useRouter(), useHydrated()];
  const [answers, setAnswers] = useState(saved);
  const [current, setCurrent] = useState(Math.max(0, saved.indexOf(null)));
  const [fault, setFault] = useState("");
  const stored = useRef([...saved]);
  const saving = useRef(Promise.resolve(true));

  // A key that is meant for the next turn must not change this one.
  const isLeaving = useRef(false);
  const [unsaved, setUnsaved] = useState(0);
  useUnsavedWarning(unsaved > 0);

  async function leave(href: string | null): Promise<void> {
    isLeaving.current = href !== null;
    const isSaved = await saving.current;
    saving.current = Promise.resolve(true);
    isLeaving.current &&= isSaved;
    if (isSaved && href) router.push(href);
    else if (isSaved) router.refresh();
  }

  function answer(code: number, present: boolean): void {
    if (isFixed || isLeaving.current) return;
    setUnsaved((count) => count + 1);
    setAnswers((before) => before.with(code, present));
    setCurrent(Math.min(code + 1, codes.length - 1));
    setFault("");
    saving.current = saving.current.then(async (wereSaved) => {
      const { faults } = await attempt(() => save({ turn, code, present }));
      setUnsaved((count) => count - 1);
      if (!faults) stored.current[code] = present;
      else {
        setAnswers((before) => before.with(code, stored.current[code] ?? null));
        setFault(`That answer was not saved. ${faults.map(({ message }) => message).join(" ")}`);
      }
      return wereSaved && !faults;
    });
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

  return (
    <div className="space-y-3 self-start lg:sticky lg:top-4">
      <ol className="card overflow-hidden">
        {codes.map(({ name, question, guidance, examples = [] }, code) => (
          <li
            key={name}
            aria-current={code === current}
            className={`flex items-start gap-2 border-s-4 px-3 py-2 ${code === current ? "border-current" : "border-transparent"}`}
          >
            <div className="min-w-0 grow text-sm wrap-anywhere">
              <p>
                <b>{name}.</b> {question}
              </p>
              <p className="text-muted">
                {[guidance, ...examples.map((one) => `Example: “${one}”`)].filter(Boolean).join(" ")}
              </p>
            </div>
            {[true, false].map((present) => (
              <button
                key={String(present)}
                type="button"
                className={`button button-small ${answers[code] === present ? "button-primary" : ""}`}
                aria-label={`${name}: ${present ? "Yes" : "No"}`}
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
      <div role="alert">{fault && <FaultText>{fault}</FaultText>}</div>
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
    </div>
  );
}
