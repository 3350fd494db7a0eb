import type { ReactNode } from "react";
import type { Mark } from "@/lib/figures/figure";
import { FLAG_MARKER, ROLE_MARKERS, type Role } from "@/lib/figures/roles";

interface Props extends Partial<Mark> {
  role: Role;
  isFlagged?: boolean;
}

export function roleColour(role: Role): string {
  return `var(--role-${role})`;
}

/** For use inside an SVG, around the origin. */
export function MarkerShape({ role, hollow = false, turned = false, isFlagged = false }: Props): ReactNode {
  const colour = roleColour(role);
  return (
    <>
      <path
        d={ROLE_MARKERS[role]}
        transform={turned ? "rotate(45)" : undefined}
        fill={hollow || isFlagged ? "var(--surface)" : colour}
        stroke={colour}
        strokeWidth={1.3}
      />
      {isFlagged && <path d={FLAG_MARKER} stroke={colour} strokeWidth={1.1} />}
    </>
  );
}

export function RoleMarker({ role, hollow, turned, referenceDash }: Props): ReactNode {
  if (referenceDash) {
    return (
      <svg aria-hidden viewBox="0 -7 28 14" className="inline-block h-3.5 w-7 shrink-0">
        <path d="M0 0h28" stroke="var(--muted)" strokeWidth={1.2} strokeDasharray={referenceDash} />
      </svg>
    );
  }
  return (
    <svg aria-hidden viewBox="-7 -7 14 14" className="inline-block size-3.5 shrink-0">
      <MarkerShape role={role} hollow={hollow} turned={turned} />
    </svg>
  );
}
