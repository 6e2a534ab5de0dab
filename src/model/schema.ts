/** Describes the JSON that a model is asked for, in a subset of JSON Schema, and checks it. @module */

/** `maxLength` and `maxItems` stop an Ollama model that would go on for ever. More is not refused. */
export type Schema =
  | { type: "boolean" | "integer" }
  | { type: "string"; enum?: readonly string[]; maxLength?: number }
  | { type: "array"; items: Schema; maxItems?: number }
  | ObjectSchema;

export interface ObjectSchema {
  type: "object";
  properties: Record<string, Schema>;
  required: readonly string[];
}

/** An object in which every property is required. */
export function objectOf(properties: Record<string, Schema>): ObjectSchema {
  return { type: "object", properties, required: Object.keys(properties) };
}

/** The first way in which the value breaks the schema, as in `answer.ids[2] is not an integer`. */
export function mismatchIn(value: unknown, schema: Schema, path = "answer"): string | undefined {
  const unless = (fits: boolean, wanted: string): string | undefined =>
    fits ? undefined : `${path} is not ${wanted}`;
  switch (schema.type) {
    case "boolean":
      return unless(typeof value === "boolean", "true or false");
    case "integer":
      return unless(Number.isInteger(value), "an integer");
    case "string":
      return schema.enum
        ? unless(schema.enum.includes(value as string), `one of ${schema.enum.join(", ")}`)
        : unless(typeof value === "string", "a string");
    case "array":
      if (!Array.isArray(value)) return `${path} is not a list`;
      return value.map((item, at) => mismatchIn(item, schema.items, `${path}[${at}]`))
        .find(Boolean);
    case "object":
      if (typeof value !== "object" || value === null || Array.isArray(value)) {
        return `${path} is not an object`;
      }
      return Object.entries(schema.properties).map(([name, property]) =>
        Object.hasOwn(value, name)
          ? mismatchIn((value as Record<string, unknown>)[name], property, `${path}.${name}`)
          : schema.required.includes(name)
          ? `${path}.${name} is missing`
          : undefined
      ).find(Boolean);
  }
}
