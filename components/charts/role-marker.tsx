import type { ReactNode } from "react";
import type { Mark } from "@/lib/figures/figure";
import { FLAG_MARKER, LETTERED, ROLE_MARKERS, type Role } from "@/lib/figures/roles";

interface Props extends Partial<Mark> {
  role: Role;
  isFlagged?: boolean;
}

export function roleColour(role: Role): string {
  return `var(--role-${role})`;
}

/** For use inside an SVG, around the origin. */
export function MarkerShape({ role, hollow = false, turned = false, letter, isFlagged = false }: Props): ReactNode {
  const colour = roleColour(role);
  return (
    <>
      <path
        d={ROLE_MARKERS[role]}
        transform={turned ? "rotate(45)" : letter && `scale(${LETTERED.scale})`}
        fill={hollow || isFlagged ? "var(--surface)" : colour}
        stroke={colour}
        strokeWidth={1.3}
      />
      {letter && (
        <text
          y={LETTERED.baseline}
          textAnchor="middle"
          fontSize={LETTERED.size}
          fontWeight={700}
          fill={hollow || isFlagged ? colour : "var(--surface)"}
        >
          {letter}
        </text>
      )}
      {isFlagged && <path d={FLAG_MARKER} stroke={colour} strokeWidth={1.1} />}
    </>
  );
}

export function RoleMarker({ role, hollow, turned, letter, referenceDash }: Props): ReactNode {
  if (referenceDash) {
    return (
      <svg aria-hidden viewBox="0 -7 28 14" className="inline-block h-3.5 w-7 shrink-0">
        <path d="M0 0h28" stroke="var(--muted)" strokeWidth={1.2} strokeDasharray={referenceDash} />
      </svg>
    );
  }
  return (
    <svg
      aria-hidden
      viewBox={letter ? "-8 -8 16 16" : "-7 -7 14 14"}
      className={`inline-block shrink-0 ${letter ? "size-5" : "size-3.5"}`}
    >
      <MarkerShape role={role} hollow={hollow} turned={turned} letter={letter} />
    </svg>
  );
}
