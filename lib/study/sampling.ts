import { z } from "zod";
import type { Sampling } from "@/lib/models/provider";

export const SAMPLING_SETTINGS = ["temperature", "topP", "maxTokens"] as const;
export type SamplingSetting = (typeof SAMPLING_SETTINGS)[number];

export const SAMPLING_WORDS: Record<SamplingSetting, string> = {
  temperature: "temperature",
  topP: "top p",
  maxTokens: "token limit",
};

export const samplingShape = {
  temperature: z.number().min(0).max(2).optional(),
  topP: z.number().gt(0).max(1).optional(),
  maxTokens: z.int().min(1).max(1_000_000).optional(),
};

/** A profile's own settings apply, except those that its seat sets. */
export function samplingOf(seat: Sampling, profile: Sampling): Sampling {
  return Object.fromEntries(SAMPLING_SETTINGS.map((setting) => [setting, seat[setting] ?? profile[setting]]));
}

/** Only those that are set. */
export function describeSampling(sampling: Sampling): string[] {
  return SAMPLING_SETTINGS.flatMap((setting) =>
    sampling[setting] === undefined ? [] : `${SAMPLING_WORDS[setting]} ${sampling[setting]}`,
  );
}
