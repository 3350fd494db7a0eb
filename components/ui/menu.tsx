"use client";

import { DropdownMenu } from "radix-ui";
import type { ReactNode } from "react";

export type MenuItem = { label: string; hint?: string } & ({ href: string } | { onSelect(): void });

const ITEM = "block cursor-pointer rounded px-3 py-1.5 text-sm outline-none data-highlighted:bg-wash";

/** A menu of downloads. `subject` tells a screen reader which of several this is. */
export function Menu({
  label,
  subject,
  items,
  small = false,
}: {
  label: string;
  subject?: string;
  items: MenuItem[];
  small?: boolean;
}): ReactNode {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger
        className={`button print:hidden ${small ? "button-small" : ""}`}
        aria-label={subject && `${label}: ${subject}`}
      >
        {label}
        <svg aria-hidden width="10" height="6" fill="none" stroke="currentColor" strokeWidth="1.5">
          <path d="M1 1l4 4 4-4" />
        </svg>
      </DropdownMenu.Trigger>
      <DropdownMenu.Content
        align="end"
        sideOffset={4}
        collisionPadding={8}
        className="card z-30 max-w-80 min-w-44 p-1 shadow-lg"
      >
        {items.map((item) => {
          const content = (
            <>
              {item.label}
              {item.hint && <span className="block text-xs text-muted">{item.hint}</span>}
            </>
          );
          return "href" in item ? (
            <DropdownMenu.Item key={item.label} asChild className={ITEM}>
              <a href={item.href} download>
                {content}
              </a>
            </DropdownMenu.Item>
          ) : (
            <DropdownMenu.Item key={item.label} onSelect={item.onSelect} className={ITEM}>
              {content}
            </DropdownMenu.Item>
          );
        })}
      </DropdownMenu.Content>
    </DropdownMenu.Root>
  );
}
