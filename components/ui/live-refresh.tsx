"use client";

import { useRouter } from "next/navigation";
import { useEffect, useState, useTransition, type ReactNode } from "react";

const PAUSE_MS = 1000;

/** Refreshes the page regularly. Checks first that the server is up, since a failed refresh would replace the page. */
export function LiveRefresh(): ReactNode {
  const router = useRouter();
  const [isRefreshing, startRefresh] = useTransition();
  const [isOffline, setOffline] = useState(false);

  useEffect(() => {
    if (isRefreshing) return;
    const timer = setInterval(() => {
      if (document.hidden) return;
      void fetch("/icon.svg", { method: "HEAD", cache: "no-store" })
        .then(
          ({ ok }) => ok,
          () => false,
        )
        .then((isUp) => {
          setOffline(!isUp);
          if (isUp) startRefresh(() => router.refresh());
        });
    }, PAUSE_MS);
    return () => clearInterval(timer);
  }, [isRefreshing, router]);

  if (!isOffline) return null;
  return (
    <p
      role="status"
      className="card fixed inset-x-4 bottom-4 z-40 mx-auto max-w-md border-caution bg-caution-wash p-3 text-center text-sm"
    >
      Equipoise is not answering. The batch carries on when it is started again.
    </p>
  );
}
