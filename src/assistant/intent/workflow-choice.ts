import type { NodeFinder } from '../node-finder';
import { LANGUAGES } from '../requests/languages';
import type { TreeRequest } from '../requests/request';
import { type Phrase, phrases, readAs } from '../wording/phrase';
import { tidy } from '../wording/tidy';
import { foldInPlace } from '../wording/words';

/** What the core's own controls start: a question, a node's button, a column, stale values, a new plan. */
export type WorkflowRole = 'search' | 'node' | 'column' | 'refresh' | 'draft';

/** How a workflow is asked for. */
export interface WorkflowWording {
  readonly id: string;
  readonly role?: WorkflowRole;
  /** What `detectResearchIntent` calls it, if not "research". */
  readonly intent?: string;
  /** Orders that name it, with the slots {node} and {text}. Of two that fit, the later workflow's wins. */
  readonly phrases?: readonly Phrase[];
  /** Whether a question for the web is one for it. The first workflow to say so gets it. */
  readonly takes?: (question: string) => boolean;
  /** Whether a tidied message that is no edit describes a project for it to begin. */
  readonly begins?: (text: string, isPlanEmpty: boolean) => boolean;
  /** A question that it takes cannot be about the plan. */
  readonly isNeverAboutThePlan?: boolean;
  /** What follows `<id>:` is someone else's text, so no order is read in it. */
  readonly isVerbatim?: boolean;
}

/** Which workflow a message starts, still in the user's words. */
export interface WorkflowCall {
  readonly workflow: string;
  readonly text: string;
  /** The node or branch to work on, in place of the selection. */
  readonly node?: string;
  /** Where the findings go. */
  readonly parent?: string;
  readonly picked?: TreeRequest['picked'];
  /** The message did not name the workflow, so the user is offered the tree instead. */
  readonly guessed?: boolean;
}

const FINDINGS = '(it|them|that|this|those|everything|what you find|(the )?(results?|findings))';
const DESTINATIONS = phrases(
  `{text}(,? and( then)?|,? then|[,;.]|(?<=[?!])) (please )?(add|put|place|file|save|insert) (${FINDINGS} )?(under|to|in|into|below) {parent}[.!]?`,
  ...LANGUAGES.flatMap(({ destination }) => (destination ? [`${destination}[.!]?`] : [])),
);

/** Takes "and add it under Procurement" off the end of a message. */
export function splitDestination(message: string): { text: string; parent?: string } {
  const { text = message, parent } = readAs(DESTINATIONS, message) ?? {};
  return { text, parent: parent && tidy(parent) };
}

/** A workflow that the message names outright, whatever its subject. */
export function namedWorkflow(
  text: string,
  finder: NodeFinder,
  workflows: readonly WorkflowWording[],
): WorkflowCall | undefined {
  for (const { id: workflow, phrases: wordings = [] } of workflows.toReversed()) {
    const slots = readAs(wordings, text);
    if (!slots) continue;
    // "find visa rules for each country in Europe" is one question, not a column.
    const isAboutTheWorld = slots.node && slots.text && finder.find(slots.node).fit === 'none';
    if (isAboutTheWorld && !/ under /.test(foldInPlace(text))) return undefined;
    return { workflow, text: slots.text ?? '', node: slots.node };
  }
  return undefined;
}

/** The workflow for a message that is known to be for the web. */
export function workflowFor(
  text: string,
  workflows: readonly WorkflowWording[],
): WorkflowWording | undefined {
  return (
    workflows.find(({ takes }) => takes?.(text)) ?? workflows.find(({ role }) => role === 'search')
  );
}
