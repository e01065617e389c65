import type { Entry, Ledger } from './ledger';
import { termsOf } from './terms';
import { ATTRIBUTE, CLAUSE_BREAK, COMPARISON } from './vocabulary';

/** The clauses of one claim that may speak for a subject. */
export interface Passage {
  readonly entry: Entry;
  readonly text: string;
  /** It is about the subject, as opposed to being about nothing in particular. */
  readonly isOwn: boolean;
}

interface Name {
  readonly text: string;
  readonly terms: ReadonlySet<string>;
}

interface Clause {
  readonly text: string;
  readonly about: readonly string[];
}

/** Shares of a name that count as a mention: with its first word, and without. */
const SHORT_FORM = 0.3;
const MOST_OF_NAME = 0.7;
const MODEL_NAME = /(?<!\p{L})\p{L}+[ -]?\d+(?![\d.,]?\d)/gu;

const modelsIn = (text: string): string[] =>
  (text.match(MODEL_NAME) ?? []).map((model) => model.toLowerCase().replace(/[ -]/, ''));

/** "P50" where "P40" was meant, or "Nitro 16" for "Nitro 15". */
export function namesOtherModel(text: string, name: string): boolean {
  const series = (model: string): string => model.replace(/\d+/, '');
  const models = modelsIn(name);
  const written = models.length > 0 ? modelsIn(text) : [];
  return models.some(
    (own) => !written.includes(own) && written.some((other) => series(other) === series(own)),
  );
}

/** Works out which of some named things each clause of an answer is about. */
export class Subjects {
  readonly #ledger: Ledger;
  readonly #names: readonly Name[];
  readonly #clauses = new Map<Entry, Clause[]>();

  constructor(ledger: Ledger, names: readonly string[]) {
    this.#ledger = ledger;
    this.#names = [...new Set(names)]
      .filter((text) => !ATTRIBUTE.test(text))
      .map((text) => ({ text, terms: termsOf(text.replace(/ \(.*\)$/, '')) }));
    let [block, about] = [-1, [] as readonly string[]];
    for (const entry of ledger.entries) {
      const titled = this.#namedByTitle(entry);
      if (titled.length > 0 || entry.claim.block !== block) about = titled;
      const clauses = this.#clausesOf(entry, about, titled.length > 0);
      this.#clauses.set(entry, clauses);
      block = entry.claim.block;
      about = clauses.find(({ text }) => !COMPARISON.test(text))?.about ?? about;
    }
  }

  /** The names that a text mentions. "Legion 5 Pro" is no mention of "Legion 5", if both are known. */
  namedIn(text: string, leastShare: number = SHORT_FORM): string[] {
    const terms = termsOf(text);
    const mentions = this.#names.flatMap((name) => {
      const held = [...name.terms].filter((term) => terms.has(term));
      const share = held.length > 0 ? this.#ledger.share(name.terms, terms) : 0;
      const [first] = name.terms;
      const isMention = share >= (held[0] === first ? leastShare : MOST_OF_NAME);
      return isMention && !namesOtherModel(text, name.text) ? [{ name, held, share }] : [];
    });
    return mentions
      .filter(({ held, share }) =>
        mentions.every((other) => {
          const isBetter = other.held.length > held.length || other.share > share;
          return !isBetter || !held.every((term) => other.held.includes(term));
        }),
      )
      .map(({ name }) => name.text);
  }

  /** The cited claims, without their clauses about something else. */
  passagesOf(name: string): Passage[] {
    const isKnown = this.#names.some(({ text }) => text === name);
    const hasTitle = this.#ledger.hasTitleFor(name);
    const onOtherModels = new Set<number>();
    return [...this.#clauses].flatMap(([entry, clauses]) => {
      const { lead, block, text: sentence } = entry.claim;
      if (namesOtherModel(`${entry.titles}\n${sentence}`, name)) onOtherModels.add(block);
      const isUnderAnother = hasTitle && lead !== null && !ATTRIBUTE.test(lead);
      const isOpen = !isUnderAnother && !onOtherModels.has(block);
      const kept = clauses.filter(({ text, about }) => {
        if (about.includes(name)) return !namesOtherModel(text, name);
        return !isKnown || (about.length === 0 && isOpen);
      });
      const isOwn = kept.some(({ about }) => about.includes(name));
      const text = kept.map((clause) => clause.text.trim()).join(' ');
      return entry.cited && text ? [{ entry, text, isOwn }] : [];
    });
  }

  #namedByTitle({ titles }: Entry): string[] {
    const innermostFirst = titles.split('\n').reverse();
    return (
      innermostFirst.map((title) => this.namedIn(title)).find(({ length }) => length > 0) ?? []
    );
  }

  /** A clause that names nothing is about its title's thing, else about the last one named. */
  #clausesOf({ claim }: Entry, opening: readonly string[], isTitled: boolean): Clause[] {
    let current = opening;
    return claim.text.split(CLAUSE_BREAK).map((text) => {
      const named = this.namedIn(text, isTitled ? MOST_OF_NAME : SHORT_FORM);
      const staysWithTitle = isTitled && claim.lead !== null && text.startsWith(claim.lead);
      const about = named.length > 0 && !staysWithTitle ? named : current;
      if (!isTitled && !COMPARISON.test(text)) current = about;
      return { text, about };
    });
  }
}
