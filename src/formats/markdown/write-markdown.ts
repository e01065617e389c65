import { runAtOnce, runSliced, type Steps } from '../../common/steps';
import { oneLine } from '../../common/text';
import { riskText } from '../../estimate/risk-words';
import { formatTotal } from '../../estimate/total';
import { Totals } from '../../estimate/totals';
import { totalsInSteps } from '../../estimate/totals-in-steps';
import { isQuote } from '../../evidence/quotes';
import type { Source } from '../../evidence/source';
import { isBlank, valueText } from '../../fields/values';
import { escapeLine } from '../../text/escape';
import { evidenceOf, fieldOf, type NodeId, type TreeNode } from '../../tree/node';
import type { FieldDefinition } from '../../tree/pattern';
import { DONE_STATUS } from '../../tree/patterns';
import { projectOf, type Tree } from '../../tree/tree';
import { bracketed, evidenceLines, quoteLine, sourceDetails } from '../citations';
import { fieldsInUse } from '../columns';
import { draftText } from '../draft-text';
import {
  ALL_GONE,
  exchangedText,
  problemsOf,
  SETTING_LABELS,
  settingsOf,
  usesEstimate,
  workingText,
} from '../estimate-text';
import { eachInSlices, outlineOrder, type Placed, TextFile, wholeOutline } from '../slices';
import { timingText } from '../timing-text';
import { TO_DO_STATUS } from '../value-text';
import { escapePlainCost } from './blocks';
import { writeFrontMatter } from './front-matter';
import { escapeLines } from './inline';
import { LABELS } from './labels';
import { type LinkWriter, linkWriter } from './links';
import { escapeLogseq } from './logseq';

const CHECKBOXES = new Map<unknown, string>([
  [DONE_STATUS, '[x] '],
  [TO_DO_STATUS, '[ ] '],
]);

const labelled = (label: string, text: string): string =>
  `**${escapeLine(label)}:** ${escapeLine(text)}`;

/** What to call the branches that percentages are of: “Floor”, or among namesakes “Floor” no. 2. */
function pickedNames(tree: Tree, nodes: readonly TreeNode[]): Map<NodeId, string> {
  const picked = nodes.flatMap(({ percentOf = [] }) =>
    percentOf.flatMap((id) => tree.get(id) ?? []),
  );
  const namesakes = new Map(picked.map(({ name }): [string, NodeId[]] => [name, []]));
  for (const { id, name } of nodes) namesakes.get(name)?.push(id);
  const names = new Map(picked.map(({ id, name }) => [id, `“${name}”`]));
  for (const [name, ids] of namesakes) {
    if (ids.length > 1)
      for (const [at, id] of ids.entries()) names.set(id, `“${name}” no. ${at + 1}`);
  }
  return names;
}

/** What must be known of all the rows before the first is written. */
interface Survey {
  readonly fields: readonly FieldDefinition[];
  readonly isEstimate: boolean;
  readonly totals: Totals;
  readonly problems: ReadonlyMap<NodeId, string>;
  readonly picked: ReadonlyMap<NodeId, string>;
  readonly linkText: LinkWriter;
}

function* surveyOf(tree: Tree, placed: readonly Placed[], totals: Totals): Steps<Survey> {
  const project = projectOf(tree);
  const nodes = placed.map(({ node }) => node);
  const isEstimate = usesEstimate(nodes, project);
  yield;
  const taken = { ...LABELS, ...(isEstimate && SETTING_LABELS) };
  const fields = fieldsInUse(nodes, project, Object.values(taken));
  yield;
  const problems = problemsOf(totals);
  yield;
  const picked = pickedNames(tree, nodes);
  yield;
  return { fields, isEstimate, totals, problems, picked, linkText: yield* linkWriter(tree, nodes) };
}

class MarkdownWriter {
  readonly #tree: Tree;
  readonly #survey: Survey;
  /** Numbers by text. */
  readonly #footnotes = new Map<string, number>();

  constructor(tree: Tree, survey: Survey) {
    this.#tree = tree;
    this.#survey = survey;
  }

  heading(node: TreeNode): string {
    return `${[`# ${this.#title(node)}`, ...this.#body(node, false)].join('\n')}\n\n`;
  }

  listItem(node: TreeNode, depth: number): string {
    const indent = '  '.repeat(depth);
    const checkbox = CHECKBOXES.get(fieldOf(node, 'pmStatus')) ?? '';
    const body = this.#body(node, checkbox !== '').map((line) => line && `${indent}  ${line}`);
    const first = `${indent}- ${checkbox}${this.#title(node)}`;
    return `${[first, ...body].join('\n')}${body.length > 0 ? '\n\n' : '\n'}`;
  }

  footnotes(): string {
    const lines = Array.from(this.#footnotes, ([text, number]) => `[^${number}]: ${text}\n`);
    return lines.length > 0 ? `\n${lines.join('')}` : '';
  }

  #title(node: TreeNode): string {
    const name = escapePlainCost(escapeLogseq(escapeLine(node.name)));
    return name + node.sources.map((source) => this.#cite(source)).join('');
  }

  #cite(source: Source, moreLines: readonly string[] = []): string {
    const link = `[${escapeLine(oneLine(source.title))}](${bracketed(source.url)})`;
    const name = isQuote(source) ? escapeLine(quoteLine(source)) : link + sourceDetails(source);
    const text = [name, ...moreLines.map(escapeLine)].join('\n    ');
    const number = this.#footnotes.get(text) ?? this.#footnotes.size + 1;
    this.#footnotes.set(text, number);
    return `[^${number}]`;
  }

  /** Each block comes after an empty line. */
  #body(node: TreeNode, hasCheckbox: boolean): string[] {
    const description = node.description ? escapeLines(node.description) : [];
    const notes = node.notes ? escapeLines(node.notes).map((line) => `> ${line}`.trimEnd()) : [];
    const facts = [
      ...this.#fieldLines(node, hasCheckbox),
      ...this.#estimateLines(node),
      ...this.#structureLines(node),
    ];
    // Two spaces end a line in Markdown.
    const broken = facts.map((line, index) => (index < facts.length - 1 ? `${line}  ` : line));
    return [description, broken, notes].flatMap((block) =>
      block.length > 0 ? ['', ...block] : [],
    );
  }

  #fieldLines(node: TreeNode, hasCheckbox: boolean): string[] {
    return this.#survey.fields.flatMap(({ key, label }) => {
      const value = fieldOf(node, key);
      if (value === undefined || isBlank(value) || (hasCheckbox && key === 'pmStatus')) return [];
      const evidence = evidenceOf(node, key);
      const mark = evidence ? this.#cite(evidence.source, evidenceLines(evidence)) : '';
      return labelled(label, valueText(value)) + mark;
    });
  }

  #estimateLines(node: TreeNode): string[] {
    const picked = node.percentOf?.flatMap((id) => this.#survey.picked.get(id) ?? []);
    const bases = picked?.length === 0 ? [ALL_GONE] : (picked ?? []);
    const facts = [
      ...bases.map((base) => [LABELS.percentOf, base] as const),
      [LABELS.working, workingText(this.#survey.totals, node)],
      [LABELS.exchanged, exchangedText(this.#survey.totals, node)],
      [LABELS.leftOut, this.#survey.problems.get(node.id)],
      [LABELS.risk, riskText(this.#survey.totals, node)],
      ...(this.#survey.isEstimate && node.project ? settingsOf(node.project) : []),
    ] as const;
    return facts.flatMap(([label, text]) => (text ? labelled(label, text) : []));
  }

  #structureLines(node: TreeNode): string[] {
    const lines: string[] = [];
    const parent = node.parent === null ? undefined : this.#tree.get(node.parent);
    const total = node.children.length > 0 ? formatTotal(this.#survey.totals.of(node.id)) : '';
    if (total) lines.push(labelled(LABELS.total, total));
    if (node.alternatives) lines.push(labelled(LABELS.alternatives, 'Yes'));
    if (parent?.alternatives?.chosen === node.id) lines.push(labelled(LABELS.chosen, 'Yes'));
    for (const dependency of node.dependencies ?? []) {
      const text = this.#survey.linkText(dependency);
      if (text) lines.push(labelled(LABELS.dependency, text));
    }
    const timing = node.timing && timingText(node.timing, projectOf(this.#tree).schedule);
    if (timing) lines.push(labelled(LABELS.timing, timing));
    const draft = node.drafted && draftText(node, projectOf(this.#tree));
    if (draft) lines.push(labelled(LABELS.draft, draft));
    return lines;
  }
}

export async function writeMarkdown(tree: Tree): Promise<Blob> {
  const totals = await runSliced(totalsInSteps(tree));
  const placed = await wholeOutline(tree);
  const survey = await runSliced(surveyOf(tree, placed, totals));
  const writer = new MarkdownWriter(tree, survey);
  const file = new TextFile();
  file.write(writeFrontMatter(projectOf(tree), survey.fields, survey.isEstimate));
  await eachInSlices(placed, ({ node, depth }) => {
    file.write(depth === 0 ? writer.heading(node) : writer.listItem(node, depth - 1));
  });
  file.write(writer.footnotes());
  return file.toBlob('text/markdown');
}

/** The branches as a Markdown list, which pastes back with its notes, fields and sources. */
export function writeClipboardText(tree: Tree, ids: readonly NodeId[]): string {
  const placed = ids.flatMap((id) => outlineOrder(tree, id));
  const writer = new MarkdownWriter(tree, runAtOnce(surveyOf(tree, placed, new Totals(tree))));
  const list = placed.map(({ node, depth }) => writer.listItem(node, depth)).join('');
  return (list + writer.footnotes()).trimEnd();
}
