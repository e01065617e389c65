import { asEntities } from '../../text/escape';

const ESCAPES = new Map(Object.entries({ '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' }));
const NOT_ALLOWED_IN_XML = /[^\P{Cc}\t\n\r\x7f-\x9f]|[\ufffe\uffff]/gu;

/** Most text has nothing to escape, and this is much quicker to tell. */
const SPECIAL = /[&<>"]|[^ -\ufffd]/;

/** For an attribute or an element's text. */
export function escapeXml(text: string): string {
  if (!SPECIAL.test(text)) return text;
  return text
    .replace(NOT_ALLOWED_IN_XML, '\ufffd')
    .replace(/[&<>"\t\n\r]/g, (character) => ESCAPES.get(character) ?? asEntities(character));
}
