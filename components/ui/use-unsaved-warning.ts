import { useEffect } from "react";

/** Asks before a reload or a link throws away what was typed. */
export function useUnsavedWarning(hasChanges: boolean): void {
  useEffect(() => {
    if (!hasChanges) return;
    const onUnload = (event: Event): void => event.preventDefault();
    const onClick = (event: MouseEvent): void => {
      const isLeaving =
        event.target instanceof Element && event.target.closest("a[href]:not([download], [target], [href^='#'])");
      if (
        isLeaving &&
        !event.ctrlKey &&
        !event.metaKey &&
        !confirm("Leave this page? What you entered has not been saved.")
      )
        event.preventDefault();
    };
    addEventListener("beforeunload", onUnload);
    addEventListener("click", onClick, true);
    return () => {
      removeEventListener("beforeunload", onUnload);
      removeEventListener("click", onClick, true);
    };
  }, [hasChanges]);
}
