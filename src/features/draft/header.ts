// The brief at the top of a draft's card.

import { formatMoney } from '../../fields/money';
import { type Opening, type OpeningPart, openProject } from '../../merge/opening';
import type { Report } from '../../research/report';
import { longDay } from '../../text/calendar';
import { dayAt } from '../../tree/date-order';
import { Draft } from '../../tree/draft';
import { DUE_KEY } from '../../tree/patterns';
import { projectOf, rootOf, type TreeReader } from '../../tree/tree';

type Facts = Record<string, string | undefined>;

function factsOf(opening: Partial<Opening>, guess: string = ''): Facts {
  const { name, place, currency, budget, start, deadline, stated } = opening;
  const told = (part: OpeningPart, words?: string): string | undefined =>
    words && (stated?.includes(part) ? words : words + guess);
  return {
    Project: name?.to,
    Place: told('place', place),
    Currency: told('currency', currency),
    Budget: told('budget', budget && formatMoney(budget)),
    Start: told('start', start && longDay(start)),
    Deadline: told('deadline', deadline && longDay(deadline)),
  };
}

export function headerOf(opening: Opening | undefined, finish?: string): Report['header'] {
  const facts = {
    ...factsOf(opening ?? {}, ' (a guess)'),
    Finish: finish && `${longDay(finish)}, without lead times`,
  };
  return Object.entries(facts).flatMap(([label, value]) =>
    value ? [[label, value] as const] : [],
  );
}

function factsOnceAccepted(tree: TreeReader, opening: Opening): Facts {
  const opened = new Draft(tree);
  openProject(opened, rootOf(tree), opening);
  const root = rootOf(opened);
  const { brief, currency, budget, schedule } = projectOf(opened);
  return factsOf({
    name: { from: '', to: root.name },
    place: brief?.place,
    currency,
    budget,
    start: schedule?.start?.slice(0, 10),
    deadline: dayAt(root, DUE_KEY),
  });
}

/** The project may have changed since the draft was made, so accepting it is tried on a copy. */
export function headerNow(tree: TreeReader, { header, proposal }: Report): Report['header'] {
  if (!proposal?.opening) return header;
  const offered = factsOf(proposal.opening);
  const outcome = factsOnceAccepted(tree, proposal.opening);
  return header?.map(([label, value]) =>
    offered[label] && outcome[label] !== offered[label]
      ? [label, `${outcome[label]} (the project keeps this, not the draft’s ${offered[label]})`]
      : [label, value],
  );
}
