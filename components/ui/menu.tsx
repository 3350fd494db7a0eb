"use client";

import { DropdownMenu } from "radix-ui";
import { useState, type ReactNode } from "react";
import { getErrorMessage } from "@/lib/base/input-error";
import { FaultText } from "./fields";
import { download } from "./request";

export type MenuItem = { label: string; hint?: string } & ({ href: string } | { onSelect(): void | Promise<void> });

const ITEM = "block cursor-pointer rounded px-3 py-1.5 text-sm outline-none data-highlighted:bg-wash";

/** A menu of downloads, which says why one failed. `subject` tells a screen reader which of several this is. */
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
  const [fault, setFault] = useState("");

  async function select(item: MenuItem): Promise<void> {
    setFault("");
    try {
      await ("href" in item ? download(item.href) : item.onSelect());
    } catch (error) {
      setFault(`No file was made. ${getErrorMessage(error)}`);
    }
  }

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
        {items.map((item) => (
          <DropdownMenu.Item key={item.label} onSelect={() => void select(item)} className={ITEM}>
            {item.label}
            {item.hint && <span className="block text-xs text-muted">{item.hint}</span>}
          </DropdownMenu.Item>
        ))}
      </DropdownMenu.Content>
      {fault && (
        <div role="alert" className="order-last w-full print:hidden">
          <FaultText>{fault}</FaultText>
        </div>
      )}
    </DropdownMenu.Root>
  );
}
