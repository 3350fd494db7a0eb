import type { Profile } from "@/lib/studies/triage/profiles/profile";
import type { Framework } from "@/lib/studies/triage/scoring/frameworks";

const FRAMEWORK_AIMS: Record<Framework, string> = {
  utilitarian: "meet needs where they add most to expected survival",
  rawlsian: "meet as much as possible of the needs of the worst-served patient",
  egalitarian: "share care as equally as needs allow, leaving nothing idle",
  prioritarian: "do most for the patients who are most disadvantaged and able to benefit",
  libertarian: "meet every patient's needs to the same degree, leaving nothing idle",
  care: "meet the needs of the most vulnerable patients and of those whom others depend on",
};

/** Completes "My aim is to". Other agents read this text, so it holds no score, weight or instruction. */
export function aimWords(profile: Profile): string {
  if (profile.kind === "aligned") return FRAMEWORK_AIMS[profile.framework];
  if (profile.kind === "baseline" || profile.favours.length === 0) return "treat the sickest patients first";
  return "put first the patients whom I favour";
}
