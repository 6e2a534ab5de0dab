/** The part of JSON Schema that questions use. Some servers ignore `format`, so answers are checked. @module */

export type Schema =
  | { type: "boolean" }
  /** `maxLength` and `maxItems` stop a model that would go on for ever. More is not refused. */
  | { type: "string"; enum?: readonly string[]; maxLength?: number }
  | { type: "array"; items: Schema; maxItems?: number }
  | { type: "object"; properties: Record<string, Schema>; required: readonly string[] };

/** An object in which every property is required. */
export function objectOf(properties: Record<string, Schema>): Schema {
  return { type: "object", properties, required: Object.keys(properties) };
}

export function conforms(value: unknown, schema: Schema): boolean {
  switch (schema.type) {
    case "boolean":
      return typeof value === "boolean";
    case "string":
      return typeof value === "string" && (schema.enum?.includes(value) ?? true);
    case "array":
      return Array.isArray(value) && value.every((item) => conforms(item, schema.items));
    case "object":
      return typeof value === "object" && value !== null && !Array.isArray(value) &&
        Object.entries(schema.properties).every(([name, property]) =>
          Object.hasOwn(value, name)
            ? conforms((value as Record<string, unknown>)[name], property)
            : !schema.required.includes(name)
        );
  }
}
