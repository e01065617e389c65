const MOST_REMEMBERED = 4000;

/** A pure function of a text, with its recent results kept. Callers must not change them. */
export function remembered<Result>(compute: (text: string) => Result): (text: string) => Result {
  const results = new Map<string, Result>();
  return (text) => {
    if (results.has(text)) return results.get(text) as Result;
    if (results.size >= MOST_REMEMBERED) results.clear();
    const result = compute(text);
    results.set(text, result);
    return result;
  };
}

/** One value for each owner, such as an app or a project, made when it is first asked for. */
export function oncePer<Owner extends object, Value>(
  make: (owner: Owner) => Value,
): (owner: Owner) => Value {
  const values = new WeakMap<Owner, Value>();
  return (owner) => {
    if (!values.has(owner)) values.set(owner, make(owner));
    return values.get(owner) as Value;
  };
}
