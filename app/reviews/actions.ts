"use server";

import { refresh } from "next/cache";
import { authoriseAction } from "@/app/_access/action-guards";
import type { ActionResult } from "@/components/ui/action-result";
import {
  handInReview,
  identifyCoder,
  saveAnswer,
  saveSettlement,
  startReview,
} from "@/lib/studies/coding/queries/reviews";

export async function startReviewAction(id: string, input: unknown): Promise<ActionResult<void>> {
  return authoriseAction("researcher", (dashboard) => startReview(dashboard, String(id), input));
}

/** `name` counts only where there is no sign-in. */
export async function saveAnswerAction(id: string, name: unknown, answer: unknown): Promise<ActionResult<void>> {
  return authoriseAction("reader", async (dashboard) => {
    // Otherwise the browser's Back button would show the turn as it was before its answers.
    refresh();
    await saveAnswer(dashboard, String(id), identifyCoder(dashboard.viewer, name), answer);
  });
}

export async function handInAction(id: string, name: unknown): Promise<ActionResult<void>> {
  return authoriseAction("reader", (dashboard) =>
    handInReview(dashboard, String(id), identifyCoder(dashboard.viewer, name)),
  );
}

export async function settleAction(id: string, name: unknown, answer: unknown): Promise<ActionResult<void>> {
  return authoriseAction("reader", (dashboard) =>
    saveSettlement(dashboard, String(id), identifyCoder(dashboard.viewer, name), answer),
  );
}
