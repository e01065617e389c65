import { type JsonSchema, toJsonSchema } from '@valibot/to-json-schema';
import type { GenericSchema } from 'valibot';

/** OpenAI's strict mode wants every key required, no others allowed, and no defaults. */
function makeStrict({ jsonSchema }: { jsonSchema: JsonSchema }): JsonSchema {
  if (!jsonSchema.properties) return jsonSchema;
  const required = Object.keys(jsonSchema.properties);
  return { ...jsonSchema, required, additionalProperties: false };
}

function withoutDefaults(key: string, value: unknown): unknown {
  return key === 'default' || key === '$schema' ? undefined : value;
}

/** The schema as every vendor accepts it. Replies are still read with the more lenient original. */
export function strictJsonSchema(schema: GenericSchema): Record<string, unknown> {
  const converted = toJsonSchema(schema, { errorMode: 'ignore', overrideSchema: makeStrict });
  return JSON.parse(JSON.stringify(converted, withoutDefaults));
}
