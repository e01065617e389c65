const NAMED = new Map(
  Object.entries({
    ...{ amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: '\u00a0', copy: '©', reg: '®' },
    ...{ ndash: '–', mdash: '—', hellip: '…', lsquo: '‘', rsquo: '’', ldquo: '“', rdquo: '”' },
    ...{ euro: '€', pound: '£', deg: '°', times: '×', trade: '™' },
  }),
);

export const ENTITY = /&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|[a-z]{2,6});/g;

export function readEntity(entity: string): string {
  if (entity[1] !== '#') return NAMED.get(entity.slice(1, -1)) ?? entity;
  const code = Number(`0${entity.slice(2, -1)}`);
  return code > 0 && code <= 0x10ffff ? String.fromCodePoint(code) : entity;
}

/** An entity that a file defines for itself stays as text, so nothing can expand. */
export function decodeEntities(text: string): string {
  return text.includes('&') ? text.replace(ENTITY, readEntity) : text;
}

export function asEntities(text: string): string {
  return Array.from(text, (character) => `&#${character.codePointAt(0)};`).join('');
}
