/** An object from a file, about which nothing is known yet. */
export type Raw = Record<string, unknown>;

/** Plain assignment to "__proto__" would change the prototype. */
export function setOwn<T>(record: Record<string, T>, key: string, value: NoInfer<T>): void {
  if (key !== '__proto__') {
    record[key] = value;
    return;
  }
  const attributes = { value, enumerable: true, writable: true, configurable: true };
  Object.defineProperty(record, key, attributes);
}

/** The other keys, or `undefined` when there are none. */
export function without(record: Raw, keys: readonly string[]): Raw | undefined {
  const rest = Object.entries(record).filter(([key]) => !keys.includes(key));
  return rest.length > 0 ? Object.fromEntries(rest) : undefined;
}
