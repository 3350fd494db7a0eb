export const EXIT = { done: 0, failed: 1, badInput: 2 } as const;
export type ExitStatus = (typeof EXIT)[keyof typeof EXIT];

/** A callback that receives a command's exit status. */
export type Ending = (status: ExitStatus) => unknown;
