import type { Dependency } from '../tree/node';

const LINK =
  /^(?<reference>.+?) ?(?<type>FS|SS|FF|SF)?(?: ?(?<lag>[+-]\d+(?:\.\d+)?) ?(?:d|days?))?$/;
const MAX_LENGTH = 500;

/** As scheduling tools write it: "12 SS+3d". */
export function dependencyText(reference: string, { type, lagDays }: Dependency): string {
  const lag = lagDays === undefined ? '' : `${lagDays < 0 ? '' : '+'}${lagDays}d`;
  return type || lag ? `${reference} ${type ?? ''}${lag}` : reference;
}

export function readDependencyText(
  text: string,
  idOf: (reference: string) => string | undefined,
): Dependency | undefined {
  const whole = idOf(text);
  if (whole !== undefined) return { on: whole };
  const { reference = '', type, lag } = (text.length < MAX_LENGTH && LINK.exec(text)?.groups) || {};
  const on = idOf(reference);
  if (on === undefined) return undefined;
  return {
    on,
    ...(type && { type: type as Dependency['type'] }),
    ...(lag && { lagDays: Number(lag) }),
  };
}
