import * as v from 'valibot';
import { clip } from '../../common/text';
import type { StepContext } from '../../research/context';
import { cleaned } from '../../research/steps/names';
import type { PlanContext } from '../../research/steps/plan-context';
import {
  bullets,
  DATA_RULE,
  describePlace,
  LANGUAGE_RULE,
  paragraphs,
  tagged,
} from '../../research/steps/prompts';
import { isSentence, sharesTerm } from '../../research/steps/terms';
import type { NodeId } from '../../tree/node';
import type { TreeReader } from '../../tree/tree';
import { walk } from '../../tree/walk';

/** A line of the plan. One with lines under it is a heading; the others are searched. */
export interface PlanRow {
  readonly text: string;
  readonly depth: number;
  /** The node that the line was taken from, which receives its findings. */
  readonly nodeId?: NodeId;
}

/** What the user edits before "Start research". */
export interface DeepPlan {
  readonly rows: readonly PlanRow[];
  /** The selected branch's own outline, offered in place of the drafted rows. */
  readonly outline?: { readonly name: string; readonly rows: readonly PlanRow[] };
}

export interface SubQuestion extends PlanRow {
  readonly id: string;
  /** The headings above it, outermost first. */
  readonly above: readonly (PlanRow & { readonly id: string })[];
}

export const MOST_QUESTIONS = 40;
const MOST_DRAFTED = 8;
const DEEPEST_OUTLINE = 3;
const LONGEST_ROW = 300;

const GENERAL_ANGLES = [
  'key facts and current state',
  'main options and who offers them',
  'costs and timing',
  'risks and open questions',
];

export function subQuestionsOf(allRows: readonly PlanRow[]): SubQuestion[] {
  const rows = allRows
    .filter(({ text }) => text.trim() !== '')
    .map((row, index) => ({ ...row, id: `q${index + 1}` }));
  let above: typeof rows = [];
  const questions: SubQuestion[] = [];
  for (const [index, row] of rows.entries()) {
    above = above.filter(({ depth }) => depth < row.depth);
    const isHeading = (rows[index + 1]?.depth ?? 0) > row.depth;
    if (isHeading) above = [...above, row];
    else questions.push({ ...row, above });
  }
  return questions;
}

/** A branch's children as a plan, down to the deepest level at which it stays within the limit. */
export function outlineOf(tree: TreeReader, branch: NodeId): PlanRow[] | null {
  for (let levels = DEEPEST_OUTLINE; levels > 0; levels--) {
    const rows: PlanRow[] = [];
    walk(tree, branch, (node, depth) => {
      if (depth > 0)
        rows.push({ text: clip(node.name, LONGEST_ROW), depth: depth - 1, nodeId: node.id });
      return depth < levels && rows.length <= MOST_QUESTIONS * DEEPEST_OUTLINE;
    });
    const isWhole = rows.length <= MOST_QUESTIONS * DEEPEST_OUTLINE;
    if (isWhole && subQuestionsOf(rows).length <= MOST_QUESTIONS) return rows;
  }
  return null;
}

const draftSchema = v.object({
  sections: v.array(v.object({ title: v.string(), questions: v.array(v.string()) })),
});

function rowsFromFocus(topic: string, { focus }: PlanContext): PlanRow[] {
  const angles = focus.length > 2 ? focus.map((concern) => concern.toLowerCase()) : GENERAL_ANGLES;
  return angles.map((angle) => ({ text: `${clip(topic, LONGEST_ROW)}: ${angle}`, depth: 0 }));
}

/** Sub-questions from the model or, when it gives none, from the pattern's own concerns. */
export async function draftRows(
  step: StepContext,
  topic: string,
  context: PlanContext,
): Promise<PlanRow[]> {
  const { value } = await step.structure({
    name: 'research_plan',
    schema: draftSchema,
    instructions: paragraphs(
      `You plan web research for a project (${context.patternName}). Today is ${context.today}.`,
      `Break the topic into two to four sections, with ${MOST_DRAFTED} questions at most in all. ` +
        'Each question stands on its own, can be answered by one web search, and overlaps no other.',
      `Where they bear on the topic, cover:\n${bullets(context.focus)}`,
      LANGUAGE_RULE,
      DATA_RULE,
    ),
    prompt: paragraphs(describePlace(context), tagged('question', topic)),
  });
  const row = (text: string, depth: number): PlanRow => ({
    text: clip(cleaned(text), LONGEST_ROW),
    depth,
  });
  const isQuestion = (text: string): boolean => isSentence(text) || sharesTerm(text, topic);
  let room = MOST_DRAFTED;
  const rows = (value?.sections ?? []).flatMap(({ title, questions }) => {
    const kept = [...new Set(questions)].filter(isQuestion).slice(0, room);
    room -= kept.length;
    return kept.length > 0 ? [row(title, 0), ...kept.map((question) => row(question, 1))] : [];
  });
  if (rows.length > 0) return rows;
  // The user confirms this plan, so there is nothing for Retry to repeat.
  const message = "Drafted from the pattern's own concerns";
  step.conclude({ status: 'completed', message, setback: undefined });
  return rowsFromFocus(topic, context);
}
