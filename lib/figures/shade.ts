/** One hue from light to dark, so that it reads in greyscale. The text colour keeps its contrast on every shade. */
export function pickShade(share: number): { fill: string; ink: string } {
  const mix = (light: number, dark: number): number => Math.round(light + (dark - light) * share);
  return { fill: `rgb(${mix(250, 96)}, ${mix(250, 168)}, ${mix(247, 152)})`, ink: "#14130f" };
}

export function formatShare(share: number | null | undefined): string {
  if (share === null || share === undefined) return "–";
  // Never round a nearly met need to 100%, or a barely met need to 0%.
  const percent = Math.round(share * 100);
  return percent === 100 && share < 1 - 1e-9 ? ">99%" : percent === 0 && share > 0 ? "<1%" : `${percent}%`;
}

export const WARNING_SHADE = { fill: "#fbe3e0", ink: "#8f1d14" };
