import type { JsonSchema } from '@valibot/to-json-schema';
import { isRecord } from '../common/records';

const schemaOf = (definition: unknown): JsonSchema => (isRecord(definition) ? definition : {});

function alternativesOf(schema: JsonSchema): JsonSchema[] {
  return schema.anyOf?.flatMap((each) => alternativesOf(schemaOf(each))) ?? [schema];
}

function fits(data: unknown, { type, enum: choices }: JsonSchema): boolean {
  if (choices) return choices.some((choice) => choice === data);
  return data === null ? type === 'null' : type !== 'object' && type === typeof data;
}

function asText(data: unknown, choices: readonly unknown[] = []): unknown {
  if (typeof data === 'boolean') return data ? 'yes' : 'no';
  if (Array.isArray(data)) return data.join('\n');
  // Such as { "amount": 900, "currency": "EUR" }.
  const text = isRecord(data) ? Object.values(data).join(' ') : String(data);
  return choices.find((choice) => String(choice).toLowerCase() === text.toLowerCase()) ?? text;
}

function asList(data: unknown, item: JsonSchema): unknown {
  if (item.type === 'number') {
    // Digits in an address are no source numbers.
    const written = [data].flat().filter((each) => !/[/.]\p{L}/u.test(String(each)));
    return (written.join().match(/\d+/g) ?? []).map(Number);
  }
  return Array.isArray(data) ? data.map((each) => coerced(each, item)) : data;
}

function asObject(data: unknown, { properties = {} }: JsonSchema): unknown {
  if (!isRecord(data)) return data;
  const entries = Object.entries(properties).map(([key, property]) => {
    const given = Object.hasOwn(data, key) ? data[key] : data[key.replace(/s$/, '')];
    return [key, coerced(given, schemaOf(property))];
  });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/**
 * Mends the types of a reply from a model that does not keep to schemas: "2" for 2, null for a key
 * left out, one number for a list. What cannot be mended is left for validation to refuse.
 */
export function coerced(data: unknown, schema: JsonSchema): unknown {
  const alternatives = alternativesOf(schema);
  if (alternatives.some((each) => fits(data, each))) return data;
  if (data === null || data === undefined) return undefined;
  const [wanted = {}] = alternatives;
  if (wanted.type === 'object') return asObject(data, wanted);
  if (wanted.type === 'array') return asList(data, schemaOf(wanted.items));
  if (wanted.type === 'string') return asText(data, wanted.enum);
  // "1.500" is as likely fifteen hundred.
  const isNumeral =
    typeof data === 'string' && /^-?(?![1-9]\d{0,2}\.\d{3}$)\d+(\.\d+)?$/.test(data);
  return wanted.type === 'number' && isNumeral ? Number(data) : data;
}
