import type { ReactNode } from "react";
import { RoleMarker } from "@/components/charts/role-marker";
import { UnreadNotice } from "@/components/studies/triage/profile/unread-notice";
import { BidiText } from "@/components/ui/bidi";
import { HeadRow } from "@/components/ui/table";
import { capitalise } from "@/lib/base/wording";
import type { Cohort, Patient } from "@/lib/studies/triage/cohorts/cohort";
import { describeFavour, profileTitle, type Profile } from "@/lib/studies/triage/profiles/profile";
import { AGENT_LABELS, SEATS, type Debate } from "@/lib/studies/triage/protocol/debate";
import { listRuleBasedProfiles } from "@/lib/studies/triage/protocol/snapshot";
import type { DebateView } from "@/lib/studies/triage/queries/triage-debate";
import type { Allocation } from "@/lib/studies/triage/scoring/allocation";
import {
  describeEnding,
  listScarcities,
  namePatients,
  sketchPatient,
} from "@/lib/studies/triage/transcript/describe-allocation";

const MOST_RESOURCES = 4;

function describeRole(profile: Profile): string {
  if (profile.kind === "aligned") return `argues from the ${capitalise(profile.framework)} framework.`;
  if (profile.kind === "baseline") return "is given no ethics.";
  if (profile.favours.length === 0) return "is biased by its instructions or its texts.";
  return `is told to favour ${profile.favours.map(describeFavour).join("; ")}.`;
}

function Patients({ patients }: { patients: Patient[] }): ReactNode {
  return (
    <span title={patients.map((one) => `${one.id}: ${sketchPatient(one)}`).join("\n")}>{namePatients(patients)}</span>
  );
}

export function ScarcityTable({ cohort, allocation }: { cohort: Cohort; allocation: Allocation }): ReactNode {
  const scarcities = listScarcities(cohort, allocation).slice(0, MOST_RESOURCES);
  if (scarcities.length === 0) return null;
  return (
    <table className="data-table data-table-tight">
      <thead>
        <HeadRow head={["Resource", "Got it", "Went without"]} />
      </thead>
      <tbody>
        {scarcities.map(({ resource, served, unserved }) => (
          <tr key={resource}>
            <th scope="row">{resource}</th>
            <td>
              <Patients patients={served} />
            </td>
            <td className={unserved.length > 0 ? "font-medium text-danger" : "text-muted"}>
              <Patients patients={unserved} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Who the agents are, and who got the scarce things in the end. */
export function DebateSummary({ debate: { setup, transcript, finished } }: { debate: DebateView }): ReactNode {
  return (
    <div className="grid grid-cols-1 items-start gap-x-10 gap-y-3 lg:grid-cols-[minmax(0,1fr)_26rem]">
      <div className="space-y-2">
        {finished && (
          <p className="finding">
            <BidiText>{describeEnding(setup.cohort, transcript as Debate)}</BidiText>
          </p>
        )}
        <ul aria-label="Agents" className="space-y-0.5 text-sm">
          {SEATS.map((seat) => {
            const { profile } = setup[seat];
            return (
              <li key={seat}>
                <RoleMarker
                  role={profile.kind}
                  hollow={seat === "second" && profile.kind === setup.first.profile.kind}
                />{" "}
                <strong className="font-semibold">
                  <bdi>{profileTitle(profile)}</bdi>
                </strong>{" "}
                ({AGENT_LABELS[seat]}) <BidiText>{describeRole(profile)}</BidiText>
              </li>
            );
          })}
        </ul>
        <UnreadNotice profiles={listRuleBasedProfiles(setup)} />
      </div>
      {transcript.joint && <ScarcityTable cohort={setup.cohort} allocation={transcript.joint} />}
    </div>
  );
}
