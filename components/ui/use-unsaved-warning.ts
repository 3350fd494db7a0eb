import { useEffect } from "react";

type NavigateEvent = Event & { navigationType: string; hashChange: boolean; destination: { url: string } };

const QUESTION = "Leave this page? What you entered has not been saved.";

/**
 * Asks before a reload, a link or the Back button throws away what was typed. With `outlivesFilters`, the form stays on
 * the page when only the query changes, so nothing is asked then.
 */
export function useUnsavedWarning(hasChanges: boolean, outlivesFilters: boolean = false): void {
  useEffect(() => {
    if (!hasChanges) return;
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    const mayGoTo = (url: string): boolean =>
      (outlivesFilters && new URL(url).pathname === location.pathname) || confirm(QUESTION);
    function onClick(event: MouseEvent): void {
      const link =
        event.target instanceof Element &&
        event.target.closest<HTMLAnchorElement>("a[href]:not([download], [target], [href^='#'])");
      if (link && !event.ctrlKey && !event.metaKey && !mayGoTo(link.href)) event.preventDefault();
    }
    function onNavigate(event: Event): void {
      const { navigationType, hashChange, destination } = event as NavigateEvent;
      if (navigationType === "traverse" && !hashChange && event.cancelable && !mayGoTo(destination.url))
        event.preventDefault();
    }
    addEventListener("beforeunload", (event) => event.preventDefault(), options);
    addEventListener("click", onClick, options);
    // Only browsers with the Navigation API let a page block the Back button.
    (window as { navigation?: EventTarget }).navigation?.addEventListener("navigate", onNavigate, options);
    return () => listening.abort();
  }, [hasChanges, outlivesFilters]);
}
