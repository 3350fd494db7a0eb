"use client";

import { useRouter } from "next/navigation";
import { useEffect, useState, useTransition, type ReactNode } from "react";
import { SIGNED_OUT } from "@/lib/access/roles";

const PAUSE_MS = 1000;
const OFFLINE = "Equipoise is not answering. The batch carries on when it is started again.";

async function findProblem(): Promise<string | null> {
  const response = await fetch("/account/check", { cache: "no-store" }).catch(() => null);
  if (response?.ok) return null;
  return response?.status === 401 ? SIGNED_OUT : OFFLINE;
}

/** Refreshes the page regularly. It checks first, since a refresh that fails would replace the page and any open note. */
export function LiveRefresh(): ReactNode {
  const router = useRouter();
  const [isRefreshing, startRefresh] = useTransition();
  const [problem, setProblem] = useState<string | null>(null);

  useEffect(() => {
    if (isRefreshing) return;
    const timer = setInterval(() => {
      if (document.hidden) return;
      void findProblem().then((found) => {
        setProblem(found);
        if (!found) startRefresh(() => router.refresh());
      });
    }, PAUSE_MS);
    return () => clearInterval(timer);
  }, [isRefreshing, router]);

  if (!problem) return null;
  return (
    <p
      role="status"
      className="card fixed inset-x-4 bottom-4 z-40 mx-auto max-w-md border-caution bg-caution-wash p-3 text-center text-sm"
    >
      {problem}
    </p>
  );
}
