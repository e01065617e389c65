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
