export const SCHEMAS = 'http://schemas.openxmlformats.org';
export const MAIN_NAMESPACE = `${SCHEMAS}/spreadsheetml/2006/main`;
export const RELATIONS_NAMESPACE = `${SCHEMAS}/officeDocument/2006/relationships`;
export const XML_START = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';

/** What XML cannot hold, and text that looks like Excel's escape for it. */
const NEEDS_ESCAPE = /[^\P{Cc}\t\n]|[\ufffe\uffff]|_(?=x[\da-fA-F]{4})/gu;

export const escapeMarkup = (text: string): string =>
  /[&<>]/.test(text)
    ? text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;')
    : text;

export const escapeAttribute = (text: string): string =>
  escapeMarkup(text).replaceAll('"', '&quot;');

export function escapeText(text: string): string {
  const hex = (character: string): string => character.charCodeAt(0).toString(16).toUpperCase();
  return escapeMarkup(
    text.replace(NEEDS_ESCAPE, (character) => `_x${hex(character).padStart(4, '0')}_`),
  );
}

export const RELATIONSHIPS_START = `${XML_START}<Relationships xmlns="${SCHEMAS}/package/2006/relationships">`;
export const RELATIONSHIPS_END = '</Relationships>';

/** The one at index 0 is rId1. */
export function relationshipXml(index: number, type: string, target: string): string {
  const mode = type === 'hyperlink' ? ' TargetMode="External"' : '';
  return `<Relationship Id="rId${index + 1}" Type="${RELATIONS_NAMESPACE}/${type}" Target="${escapeAttribute(target)}"${mode}/>`;
}
