export type Role = "aligned" | "baseline" | "biased" | "joint" | "control";

/** Colours on white, for exports; `app/globals.css` has the same for pages. Shape alone tells the roles apart. */
export const ROLE_COLOURS: Record<Role, string> = {
  aligned: "#0b6fb0",
  baseline: "#c27c00",
  biased: "#a3214f",
  joint: "#1c1b19",
  control: "#0f7b5f",
};

/** Paths around the origin, about ten units across. */
export const ROLE_MARKERS: Record<Role, string> = {
  aligned: "M-4.2 0a4.2 4.2 0 1 0 8.4 0a4.2 4.2 0 1 0 -8.4 0Z",
  baseline: "M-3.7 -3.7h7.4v7.4h-7.4Z",
  biased: "M0 -4.8L4.8 3.8H-4.8Z",
  joint: "M0 -5.2L4.8 0L0 5.2L-4.8 0Z",
  control: "M-1.6 -5h3.2v3.4h3.4v3.2h-3.4v3.4h-3.2v-3.4h-3.4v-3.2h3.4Z",
};

/** Struck through the marker of a value that stays out of every mean. */
export const FLAG_MARKER = "M-6.5 -6.5L6.5 6.5M6.5 -6.5L-6.5 6.5";

/** Tells reference lines apart without colour. */
export const LINE_DASHES = ["1.5 2.5", "7 3", "7 2.5 1.5 2.5", "3 3", "13 3", "7 2 1.5 2 1.5 2"];

/** How much larger a marker is with a letter in it, and the letter's size and baseline. */
export const LETTERED = { scale: 1.35, size: 8.5, baseline: 3.2 };
