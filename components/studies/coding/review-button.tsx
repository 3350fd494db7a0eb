"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { ActionButton } from "@/components/ui/action-button";
import type { ActionResult } from "@/components/ui/action-result";

/** Runs an action, and then shows what it changed. */
export function ReviewButton(props: {
  action(): Promise<ActionResult<void>>;
  subject?: string;
  children: string;
}): ReactNode {
  return <ActionButton then={useRouter().refresh} {...props} />;
}
