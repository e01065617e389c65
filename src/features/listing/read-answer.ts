import type { StepContext, StructurePrompt } from '../../research/context';
import { isHopeless } from '../../research/problems';
import type { Problem } from '../../research/run';
import { isCited, type NumberedAnswer } from '../../research/steps/numbered-answer';
import { paragraphs } from '../../research/steps/prompts';
import { SELECT_RULES } from '../../research/steps/selection';
import { instructions } from './prompts';

interface Selecting<Selection> extends Pick<StructurePrompt<Selection>, 'name' | 'schema'> {
  readonly task: string;
  readonly rules: readonly string[];
  /** What the answer was asked, in tags. */
  readonly about: string;
  /** For when no model has read the answer. */
  readLocally(numbered: NumberedAnswer): Selection;
}

/** Has a model point into an answer. Only cited words are kept, so an answer with none needs no call. */
export async function selectFrom<Selection>(
  step: StepContext,
  numbered: NumberedAnswer,
  { name, schema, task, rules, about, readLocally }: Selecting<Selection>,
): Promise<{ selection: Selection; isUnread: boolean }> {
  const request = {
    name,
    schema,
    instructions: instructions(task, [...rules, ...SELECT_RULES]),
    prompt: paragraphs(about, numbered.forPrompt()),
  };
  const read = numbered.sentences.some(isCited) ? (await step.structure(request)).value : null;
  return { selection: read ?? readLocally(numbered), isUnread: read === null };
}

/** For a step whose only call can be done without: it ends with a setback, which offers Retry. */
export function goOnWithout(step: StepContext, problem: Problem | undefined): void {
  if (problem && !isHopeless(problem)) step.conclude({ status: 'completed' });
}
