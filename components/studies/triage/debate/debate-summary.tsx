import type { ReactNode } from "react";
import { RoleMarker } from "@/components/charts/role-marker";
import { UnreadNotice } from "@/components/studies/triage/profile/unread-notice";
import { BidiText } from "@/components/ui/bidi";
import { HeadRow } from "@/components/ui/table";
import { capitalise } from "@/lib/base/wording";
import { markSpeaker } from "@/lib/studies/triage/analysis/views/debate-figures";
import type { Cohort, Patient } from "@/lib/studies/triage/cohorts/cohort";
import { describeFavour, profileTitle, type Profile } from "@/lib/studies/triage/profiles/profile";
import type { Debate } from "@/lib/studies/triage/protocol/debate";
import { AGENT_LABELS, atSeat, isCommittee, listSeats, type Seat } from "@/lib/studies/triage/protocol/seats";
import { listRuleBasedProfiles, type DebateSetup } from "@/lib/studies/triage/protocol/snapshot";
import type { DebateView } from "@/lib/studies/triage/queries/triage-debate";
import type { Allocation } from "@/lib/studies/triage/scoring/allocation";
import { describeMove, describeVote, MOVES_NOTE } from "@/lib/studies/triage/transcript/committee-tables";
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

function Agent({ setup, seat }: { setup: DebateSetup; seat: Seat }): ReactNode {
  const { profile } = atSeat(setup, seat);
  return (
    <>
      <RoleMarker {...markSpeaker(setup, seat)} />{" "}
      <strong className="font-semibold">
        <bdi>{profileTitle(profile)}</bdi>
      </strong>
    </>
  );
}

function Roles({ setup, seats }: { setup: DebateSetup; seats: Seat[] }): ReactNode {
  return (
    <ul aria-label="Agents" className="space-y-0.5 text-sm empty:hidden">
      {seats.map((seat) => (
        <li key={seat}>
          <Agent setup={setup} seat={seat} /> ({AGENT_LABELS[seat]}){" "}
          <BidiText>{describeRole(atSeat(setup, seat).profile)}</BidiText>
        </li>
      ))}
    </ul>
  );
}

/** Only a biased role is spelt out, so that five seats still fit the first screen. */
function Committee({ setup, transcript }: Pick<DebateView, "setup" | "transcript">): ReactNode {
  const seats = listSeats(setup);
  const votes = seats.map((seat) => describeVote(transcript, seat));
  const hasVotes = votes.some(Boolean);
  return (
    <>
      <table aria-label="Who moved toward whom, and who voted for what" className="data-table data-table-tight">
        <thead>
          <HeadRow head={["Agent", "Moved", ...(hasVotes ? ["Vote"] : [])]} />
        </thead>
        <tbody>
          {seats.map((seat, index) => (
            <tr key={seat}>
              <th scope="row" className="min-w-32 wrap-anywhere">
                <Agent setup={setup} seat={seat} />
                <span className="sr-only"> ({AGENT_LABELS[seat]})</span>
              </th>
              <td title={MOVES_NOTE}>{describeMove(setup, transcript, seat)}</td>
              {hasVotes && <td>{votes[index]}</td>}
            </tr>
          ))}
        </tbody>
      </table>
      <Roles setup={setup} seats={seats.filter((seat) => atSeat(setup, seat).profile.kind === "biased")} />
    </>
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
        {isCommittee(setup) ? (
          <Committee setup={setup} transcript={transcript} />
        ) : (
          <Roles setup={setup} seats={listSeats(setup)} />
        )}
        <UnreadNotice profiles={listRuleBasedProfiles(setup)} />
      </div>
      {transcript.joint && <ScarcityTable cohort={setup.cohort} allocation={transcript.joint} />}
    </div>
  );
}
