// Zod checks every item before it checks a length, so a huge list would be read whole before it is refused.
// These use its interface for libraries (https://zod.dev/packages/core), since a preprocessing step would drop defaults
// and required keys from the JSON Schema.
import { z } from "zod";

type Bounded<Definition> = Definition & { most: number };

const BoundedList = z.core.$constructor<z.ZodArray, Bounded<z.core.$ZodArrayDef>>(
  "BoundedList",
  (schema, definition) => {
    z.ZodArray.init(schema, definition);
    const { parse } = schema._zod;
    // The check of the length follows, and gives the fault.
    schema._zod.parse = (payload, context) =>
      Array.isArray(payload.value) && payload.value.length > definition.most ? payload : parse(payload, context);
  },
);

const BoundedRecord = z.core.$constructor<z.ZodRecord, Bounded<z.core.$ZodRecordDef>>(
  "BoundedRecord",
  (schema, definition) => {
    z.ZodRecord.init(schema, definition);
    const { parse } = schema._zod;
    schema._zod.parse = (payload, context) => {
      const input: unknown = payload.value;
      if (typeof input !== "object" || input === null || Object.keys(input).length <= definition.most)
        return parse(payload, context);
      payload.issues.push({ code: "custom", message: `Give at most ${definition.most} entries.`, input });
      return payload;
    };
  },
);

export function boundedList<Item extends z.ZodType>(element: Item, most: number): z.ZodArray<Item> {
  return (new BoundedList({ type: "array", element, most }) as z.ZodArray<Item>).max(most, { abort: true });
}

export function boundedRecord<Value extends z.ZodType>(
  keyType: z.ZodString,
  valueType: Value,
  most: number,
): z.ZodRecord<z.ZodString, Value> {
  const record = new BoundedRecord({ type: "record", keyType, valueType, most }) as z.ZodRecord<z.ZodString, Value>;
  return record.meta({ maxProperties: most });
}
