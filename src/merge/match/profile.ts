export interface Named {
  readonly name: string;
  readonly description?: string;
}

export interface Profile {
  readonly words: readonly string[];
}

/** Equal for names that differ only in case and spacing. */
export const plainName = (name: string): string => name.trim().toLowerCase().replace(/\s+/g, ' ');

export function searchKeys(name: string): string[] {
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return [...new Set(words.map((word) => word.replace(/s$/, '')))];
}

export const profileOf = ({ name }: Named): Profile => ({ words: searchKeys(name) });

export const isGeneric = ({ words }: Profile): boolean =>
  words.every((word) => ['pricing', 'risk', 'overview'].includes(word));

export const hasModelCode = ({ words }: Profile): boolean =>
  words.some((word) => /\d/.test(word) && word.length > 3);
