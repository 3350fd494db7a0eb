import { useEffect } from "react";

const QUESTION = "Leave this page? What you entered has not been saved.";

/** Asks before a reload, a link or the Back button throws away what was typed. */
export function useUnsavedWarning(hasChanges: boolean): void {
  useEffect(() => {
    if (!hasChanges) return;
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    function onClick(event: MouseEvent): void {
      const link =
        event.target instanceof Element && event.target.closest("a[href]:not([download], [target], [href^='#'])");
      if (link && !event.ctrlKey && !event.metaKey && !confirm(QUESTION)) event.preventDefault();
    }
    function onNavigate(event: Event): void {
      const { navigationType, hashChange } = event as Event & { navigationType: string; hashChange: boolean };
      if (navigationType === "traverse" && !hashChange && event.cancelable && !confirm(QUESTION))
        event.preventDefault();
    }
    addEventListener("beforeunload", (event) => event.preventDefault(), options);
    addEventListener("click", onClick, options);
    // Only browsers with the Navigation API let a page block the Back button.
    (window as { navigation?: EventTarget }).navigation?.addEventListener("navigate", onNavigate, options);
    return () => listening.abort();
  }, [hasChanges]);
}
