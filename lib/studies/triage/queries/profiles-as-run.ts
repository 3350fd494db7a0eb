import { distinct } from "@/lib/base/collections";
import { contentHash } from "@/lib/base/content-hash";
import { openCatalog } from "@/lib/batches/launch-batch";
import type { Db } from "@/lib/store/database";
import { profileTitle } from "@/lib/studies/triage/profiles/profile";
import { resolveReading } from "@/lib/studies/triage/profiles/resolve-reading";
import {
  findParticipant,
  getWording,
  listArms,
  listParticipants,
  type Participant,
  type TriageSnapshot,
} from "@/lib/studies/triage/protocol/snapshot";
import {
  changeSeats,
  type ProfileChoice,
  type TriageSpec,
  type WordingChoice,
} from "@/lib/studies/triage/protocol/spec";
import { loadProfileList } from "./profile-list";
import { loadWordingList } from "./wordings";

export interface SpecAsRun {
  spec: TriageSpec;
  /** What has changed since the batch ran, and what running it again does about that. */
  changes: string[];
}

async function readingChange(db: Db, { profile, passages }: Participant): Promise<string[]> {
  if (profile.collection === undefined || passages.length === 0) return [];
  const now = await resolveReading(profile, openCatalog(db), { readsNothing: false });
  if (contentHash(now.passages) === contentHash(passages)) return [];
  const fate = now.fault
    ? "has since been emptied or deleted"
    : "has changed since, and a new batch reads it as it is now";
  return [
    `The collection “${profile.collection}” ${fate}. To repeat the old passages, run the study file on that batch’s Settings tab.`,
  ];
}

/** A batch's study, with the batch's own copy in place of each stored profile or wording that has since been edited or deleted. */
export async function withProfilesAsRun(db: Db, spec: TriageSpec, snapshot: TriageSnapshot): Promise<SpecAsRun> {
  const stored = new Map((await loadProfileList(db)).map((profile) => [profile.name, contentHash(profile)]));
  const changes: string[] = [];

  function asRun(choice: ProfileChoice, participant: Participant | null | undefined): ProfileChoice {
    if (typeof choice !== "string" || !participant) return choice;
    const { profile } = participant;
    if (stored.get(choice) === contentHash(profile)) return choice;
    const fate = stored.has(choice) ? "edited" : "renamed or deleted";
    changes.push(
      `“${profileTitle(profile)}” has since been ${fate}. The version that the batch ran with is chosen below.`,
    );
    return profile;
  }

  const wordings = new Map((await loadWordingList(db)).map((wording) => [wording.name, contentHash(wording)]));
  function wordingAsRun(choice: WordingChoice): WordingChoice {
    const ran = listArms(snapshot)
      .map(({ protocol }) => getWording(protocol))
      .find(({ name }) => name === choice);
    if (!ran || wordings.get(ran.name) === contentHash(ran)) return choice;
    changes.push(
      `The wording “${ran.name}” has since been edited or deleted. The version that the batch ran with is chosen below.`,
    );
    return ran;
  }

  const seated = changeSeats(spec, (given, seat) => ({
    ...given,
    profiles: given.profiles.map((choice) => asRun(choice, findParticipant(snapshot, seat, choice))),
  }));
  const repeated = {
    ...seated,
    wording: wordingAsRun(spec.wording),
    ...(spec.vary?.wording && { vary: { ...seated.vary, wording: spec.vary.wording.map(wordingAsRun) } }),
    ...(spec.mediator && { mediator: { ...spec.mediator, profile: asRun(spec.mediator.profile, snapshot.mediator) } }),
  };
  for (const participant of listParticipants(snapshot))
    if (participant) changes.push(...(await readingChange(db, participant)));
  return { spec: repeated, changes: distinct(changes) };
}
