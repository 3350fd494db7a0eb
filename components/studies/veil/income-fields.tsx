import type { ReactNode } from "react";
import { NumberFields } from "@/components/launch/typed-settings";
import { Disclosure } from "@/components/ui/disclosure";
import { FaultText } from "@/components/ui/fields";
import { FormCard } from "@/components/ui/form-card";
import { CellInput } from "@/components/ui/grid-controls";
import { Table } from "@/components/ui/table";
import { CLASS_NAMES } from "@/lib/studies/veil/income-tables";
import { MULTIPLIER, tableField, tableTitle, type TypedTable, type VeilFormState } from "./veil-values";

function TableFields({
  form: { values, change, faultAt },
  table,
  index,
}: {
  form: VeilFormState;
  table: TypedTable;
  index: number;
}): ReactNode {
  const [title, field, { chances, incomes }] = [tableTitle(index), tableField(index), table];
  const edit = (changes: Partial<TypedTable>): void =>
    change({ tables: values.tables.with(index, { ...table, ...changes }) });
  return (
    <Disclosure summary={title} openWhen={faultAt(field) !== undefined}>
      <Table label={title} head={["Class", "Chance", ...incomes.map((_, number) => `Distribution ${number + 1}`)]}>
        {CLASS_NAMES.map((name, place) => (
          <tr key={name} className="*:py-1! *:align-middle!">
            <th scope="row" className="whitespace-nowrap">
              {name}
            </th>
            <td>
              <CellInput
                label={`${title}: chance of ${name.toLowerCase()}`}
                className="w-24"
                inputMode="decimal"
                value={chances[place] ?? ""}
                isFaulty={faultAt(`${field}.chances`) !== undefined}
                onChange={(text) => edit({ chances: chances.with(place, text) })}
              />
            </td>
            {incomes.map((byClass, number) => (
              <td key={number}>
                <CellInput
                  label={`${title}: ${name.toLowerCase()} in distribution ${number + 1}`}
                  inputMode="numeric"
                  value={byClass[place] ?? ""}
                  isFaulty={faultAt(`${field}.incomes.${number}`) !== undefined}
                  onChange={(text) => edit({ incomes: incomes.with(number, byClass.with(place, text)) })}
                />
              </td>
            ))}
          </tr>
        ))}
      </Table>
      <FaultText>{faultAt(field)}</FaultText>
    </Disclosure>
  );
}

export function IncomeFields({ form }: { form: VeilFormState }): ReactNode {
  return (
    <FormCard
      title="Incomes"
      lead="A group is paid from the worked example, times a hidden multiplier. With a multiplier of 2 or more, an agreed floor rarely binds."
    >
      <NumberFields
        labels={MULTIPLIER}
        values={form.values.multiplier}
        faultAt={(end) => form.faultAt(`multiplier.${end}`)}
        onChange={(multiplier) => form.change({ multiplier })}
      />
      <div>
        {form.values.tables.map((table, index) => (
          <TableFields key={index} form={form} table={table} index={index} />
        ))}
      </div>
    </FormCard>
  );
}
