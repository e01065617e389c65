import { jsonrepair } from 'jsonrepair';
import * as v from 'valibot';
import { coerced } from './coerce';
import { strictJsonSchema } from './json-schema';

/** Bounds the work on a reply that is full of braces. */
const MOST_CANDIDATES = 8;
const LONGEST_REPLY = 500_000;
/** Passes over a stray brace in the chatter before the object. */
const FIRST_KEY = /\{\s{0,200}["'“]?\w{1,99}["'”]?\s{0,9}:/;

/** Each outermost `{…}` in the text. One that never closes is left out: its last value may be cut. */
function* closedObjects(text: string): Generator<string> {
  let depth = 0;
  let start = 0;
  let inString = false;
  for (let index = 0; index < text.length; index++) {
    const character = text[index];
    if (inString) {
      if (character === '\\') index++;
      else if (character === '"') inString = false;
    } else if (character === '"') {
      inString = depth > 0;
    } else if (character === '{') {
      if (depth++ === 0) start = index;
    } else if (character === '}' && depth > 0 && --depth === 0) {
      yield text.slice(start, index + 1);
    }
  }
}

function parseLoosely(candidate: string): unknown {
  try {
    return JSON.parse(candidate);
  } catch {
    try {
      return JSON.parse(jsonrepair(candidate));
    } catch {
      return undefined;
    }
  }
}

/** Reads an object of the given shape out of a model's reply, past chatter, fences and slips. */
export function readJson<Value>(
  text: string,
  schema: v.GenericSchema<unknown, Value>,
): { value: Value } | { complaint: string } {
  if (text.length > LONGEST_REPLY) return { complaint: 'The reply is too long.' };
  const fromFirstKey = text.slice(Math.max(0, text.search(FIRST_KEY)));
  const candidates = [...closedObjects(fromFirstKey)].sort((a, b) => b.length - a.length);
  let complaint: string | undefined;
  for (const candidate of candidates.slice(0, MOST_CANDIDATES)) {
    const data = parseLoosely(candidate);
    if (data === undefined) continue;
    const result = v.safeParse(schema, data, { abortEarly: true });
    if (result.success) return { value: result.output };
    const mended = v.safeParse(schema, coerced(data, strictJsonSchema(schema)));
    if (mended.success) return { value: mended.output };
    const [issue] = result.issues;
    complaint ??= `At ${v.getDotPath(issue) ?? 'the top level'}: ${issue.message.slice(0, 200)}`;
  }
  return { complaint: complaint ?? 'The reply holds no complete JSON object.' };
}
