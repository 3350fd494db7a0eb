"use client";

import { useState, type ReactNode } from "react";
import { ActionButton } from "@/components/ui/action-button";
import type { ActionResult } from "@/components/ui/action-result";
import { DeleteButton } from "@/components/ui/delete-button";
import { Table } from "@/components/ui/table";
import { useHydrated } from "@/components/ui/use-hydrated";
import type { Person } from "@/lib/access/roles";
import { ROLE_CHOICES } from "./invitation-form";
import { ShownOnce } from "./shown-once";

interface Props {
  people: Person[];
  /** Those of the unused links. */
  hashes: string[];
  /** A role of null removes the person. */
  setRole(id: string, role: string | null): Promise<ActionResult<void>>;
  createPasswordLink(id: string): Promise<ActionResult<string>>;
}

function RoleCell({ person, setRole }: { person: Person } & Pick<Props, "setRole">): ReactNode {
  const [chosen, setChosen] = useState<string>(person.role);
  return (
    <div className="flex flex-wrap items-center gap-2">
      <select
        aria-label={`Role of ${person.name}`}
        className="control h-7 w-32"
        disabled={!useHydrated()}
        value={chosen}
        onChange={({ target }) => setChosen(target.value)}
      >
        {ROLE_CHOICES.map(({ value, label }) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
      {chosen !== person.role && (
        <ActionButton subject={`role of ${person.name}`} action={() => setRole(person.id, chosen)}>
          Save
        </ActionButton>
      )}
    </div>
  );
}

export function PeopleTable({ people, hashes, setRole, createPasswordLink }: Props): ReactNode {
  const [made, setMade] = useState<{ name: string; path: string } | null>(null);
  return (
    <>
      <Table label="People" head={["Person", "Role", "Account"]}>
        {people.map((person) => (
          <tr key={person.id} className="*:align-middle!">
            <th scope="row">
              <bdi>{person.name}</bdi>
              <span className="block text-muted">{person.email}</span>
            </th>
            <td>
              <RoleCell key={person.role} person={person} setRole={setRole} />
            </td>
            <td className="space-x-2 whitespace-nowrap">
              <ActionButton
                subject={person.name}
                action={() => createPasswordLink(person.id)}
                then={(path) => setMade({ name: person.name, path })}
              >
                Password link
              </ActionButton>
              <DeleteButton name={person.name} remove={() => setRole(person.id, null)}>
                The account is signed out and its tokens stop working. Its batches and notes stay, under this name.
              </DeleteButton>
            </td>
          </tr>
        ))}
      </Table>
      {made && (
        <ShownOnce title={`Password link for ${made.name}`} secret={location.origin + made.path} hashes={hashes}>
          Whoever opens it can set this account’s password, which also revokes its tokens.
        </ShownOnce>
      )}
    </>
  );
}
