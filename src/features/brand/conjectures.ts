import type { ReportSection } from '../../research/report';
import type { Progress } from './evidence';
import { type Outcome, outcomeOf } from './validate';

/** A hypothesis as a report lists it, apart from all citations. Its number is its place, from 1. */
export interface Conjecture {
  readonly stepId: string;
  readonly statement: string;
  /** Absent while it is being checked. */
  readonly outcome?: Outcome;
  readonly isStandard?: boolean;
}

export const CONJECTURES_TITLE = 'Hypotheses';
export const CONJECTURES_NOTE =
  'These are conjectures that were put to the search. No source said them, and “Validated” is the model’s judgement that a cited sentence supports one, at least in part.';

export function conjecturesOf({ hypotheses, validations }: Progress): Conjecture[] {
  return hypotheses.map((hypothesis) => {
    const { id, statement, isStandard } = hypothesis;
    const validation = validations.find((one) => one.hypothesis === hypothesis);
    return { stepId: id, statement, isStandard, outcome: validation && outcomeOf(validation) };
  });
}

/** For exports and earlier pages. They are no findings, so nothing counts them or hands them out as such. */
export function conjectureSection(conjectures: readonly Conjecture[]): ReportSection {
  const lines = conjectures.map(
    ({ statement, outcome = 'Not judged' }, at) =>
      `Hypothesis ${at + 1} (${outcome}): “${statement}”`,
  );
  const summary = [CONJECTURES_NOTE, ...lines].join('\n\n');
  return { title: CONJECTURES_TITLE, summary, findings: [], inNewerDetail: true };
}
