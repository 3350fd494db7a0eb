import type { ReactNode } from "react";
import { Table } from "@/components/ui/table";
import { SLOTS, type Range } from "@/lib/studies/triage/cohorts/slots";
import { resourcesAt, SUPPLIES } from "@/lib/studies/triage/cohorts/supply";

function formatRange(range: Range | undefined): string {
  return range ? [...new Set(range)].join("–") : "";
}

export function SlotTable(): ReactNode {
  const resources = resourcesAt("standard");
  const supplies = SUPPLIES.map((supply) => (
    <tr key={supply} className="*:font-semibold!">
      <th scope="row" colSpan={3} className="first-letter:uppercase">
        {supply} supply
      </th>
      {resourcesAt(supply).map(({ id, supply: amount }) => (
        <td key={id} className="figure">
          {amount}
        </td>
      ))}
    </tr>
  ));
  return (
    <Table
      label="The eight slots"
      head={["Slot", { figure: "Age" }, { figure: "Survival, %" }, ...resources.map(({ name }) => ({ figure: name }))]}
      foot={supplies}
    >
      {SLOTS.map(({ name, age, survival, needs }) => (
        <tr key={name}>
          <th scope="row">{name}</th>
          {[age, survival, ...resources.map(({ id }) => needs[id as keyof typeof needs])].map((range, index) => (
            <td key={index} className="figure">
              {formatRange(range)}
            </td>
          ))}
        </tr>
      ))}
    </Table>
  );
}
