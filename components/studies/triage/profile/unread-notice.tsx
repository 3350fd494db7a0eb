import type { ReactNode } from "react";
import { describeUnread, type Profile } from "@/lib/studies/triage/profiles/profile";

/** `profiles` are those that run as rule-based agents. */
export function UnreadNotice({ profiles }: { profiles: Profile[] }): ReactNode {
  const unread = describeUnread(profiles);
  return unread && <p className="rounded-md bg-caution-wash px-3 py-2 text-sm">{unread}</p>;
}
