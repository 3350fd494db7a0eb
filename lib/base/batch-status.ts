/** True once no run of a batch is left to try. */
export function hasEnded({ status }: { status: string }): boolean {
  return status !== "running" && status !== "paused";
}
