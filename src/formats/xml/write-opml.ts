import { isRecord } from '../../common/records';
import { runSliced } from '../../common/steps';
import { riskText } from '../../estimate/risk-words';
import { formatTotal } from '../../estimate/total';
import type { Totals } from '../../estimate/totals';
import { totalsInSteps } from '../../estimate/totals-in-steps';
import { formatMoney, isMoney } from '../../fields/money';
import { valueText } from '../../fields/values';
import { fieldOf, type NodeId, type TreeNode } from '../../tree/node';
import { DONE_STATUS } from '../../tree/patterns';
import { projectOf, type Tree } from '../../tree/tree';
import { draftLine } from '../draft-text';
import { exchangedText, problemsOf, settingsOf, usesEstimate, workingText } from '../estimate-text';
import { versionFor } from '../json/own-keys';
import { NodeWriter } from '../json/write-node';
import { without } from '../records';
import { eachInSlices, type Placed, strideFor, TextFile, wholeOutline } from '../slices';
import {
  ESTIMATE_ATTRIBUTE,
  isBookkeeping,
  isReadDirectly,
  KEPT_KEY,
  OWN_ATTRIBUTE,
} from './attribute-fields';
import { escapeXml } from './escape-xml';

const ATTRIBUTE_NAME = /^(?!xmlns)[A-Za-z_À-ÖØ-öø-˿][\w.À-ÖØ-öø-˿-]*$/;
/** Keeps a deep file's size in proportion to its nodes. */
const MAX_INDENT = 24;

/** The nodes whose ids the file must keep. */
function referencedIds(placed: readonly Placed[]): Set<NodeId> {
  const ids = new Set<NodeId>();
  for (const { node } of placed) {
    for (const { on } of node.dependencies ?? []) ids.add(on);
    for (const id of node.project?.groups?.flatMap((group) => group.nodeIds) ?? []) ids.add(id);
    for (const id of node.percentOf ?? []) ids.add(id);
    if (node.alternatives?.chosen) ids.add(node.alternatives.chosen);
  }
  return ids;
}

/** Gives what a reader needs to know of a node's amount, since outliners show only the note. */
function estimateWriter(totals: Totals, placed: readonly Placed[]): (node: TreeNode) => string {
  const { tree } = totals;
  const project = projectOf(tree);
  const problems = problemsOf(totals);
  const nodes = placed.map(({ node }) => node);
  const isEstimate = usesEstimate(nodes, project);
  if (!isEstimate && problems.size === 0) return () => '';
  return (node) => {
    const cost = fieldOf(node, totals.field);
    const exchanged = exchangedText(totals, node);
    const total = isEstimate && node.children.length > 0 && formatTotal(totals.of(node.id));
    const problem = problems.get(node.id);
    const settings = isEstimate && node.parent === null ? settingsOf(project) : [];
    const lines = [
      (isEstimate || problem) && isMoney(cost) && formatMoney(cost),
      workingText(totals, node),
      exchanged && `Counts as ${exchanged}`,
      problem && `Not counted. ${problem}`,
      total && `Branch total: ${total}`,
      riskText(totals, node),
      ...settings.map((setting) => setting.join(': ')),
    ];
    return lines.filter(Boolean).join('\n');
  };
}

function plainAttributes(node: TreeNode, estimate: string): Map<string, string> {
  const attributes = new Map([['text', node.name]]);
  const note = [node.description, node.notes, estimate].filter(Boolean).join('\n\n');
  if (note) attributes.set('_note', note);
  if (estimate) attributes.set(ESTIMATE_ATTRIBUTE, estimate);
  if (node.description) attributes.set('description', node.description);
  if (fieldOf(node, 'pmStatus') === DONE_STATUS) attributes.set('_complete', 'true');
  const add = (name: string, text: string): void => {
    if (ATTRIBUTE_NAME.test(name) && !isReadDirectly(name)) attributes.set(name, text);
  };
  const kept = node.extra?.[KEPT_KEY];
  for (const [name, text] of Object.entries(isRecord(kept) ? kept : {})) add(name, String(text));
  for (const [key, value] of Object.entries(node.fields)) {
    if (value !== '' && !isBookkeeping(key)) add(key, valueText(value));
  }
  return attributes;
}

export async function writeOpml(tree: Tree): Promise<Blob> {
  const totals = await runSliced(totalsInSteps(tree));
  const placed = await wholeOutline(tree);
  const project = projectOf(tree);
  const writer = new NodeWriter(project, versionFor(placed), totals);
  const referenced = referencedIds(placed);
  const estimateOf = estimateWriter(totals, placed);
  const file = new TextFile();
  const indent = (depth: number): string => '  '.repeat(Math.min(depth + 1, MAX_INDENT));

  function attributesOf(node: TreeNode): string {
    const facts = [estimateOf(node), draftLine(node, project)];
    const attributes = plainAttributes(node, facts.filter(Boolean).join('\n'));
    const elsewhere = ['name', 'description', 'notes', referenced.has(node.id) ? '' : 'id'];
    const own = JSON.stringify(without(writer.write(node), elsewhere) ?? {});
    if (own !== '{}') attributes.set(OWN_ATTRIBUTE, own);
    return Array.from(attributes, ([name, text]) => ` ${name}="${escapeXml(text)}"`).join('');
  }

  await eachInSlices(
    placed,
    ({ node, depth }, index) => {
      if (depth === 0) {
        file.write(`<?xml version="1.0" encoding="UTF-8"?>
<opml version="2.0" xmlns:treebeard="urn:treebeard:opml">
  <head>
    <title>${escapeXml(node.name)}</title>
    <treebeard:project${attributesOf(node)}/>
  </head>
  <body>\n`);
        return;
      }
      const nextDepth = placed[index + 1]?.depth ?? 1;
      file.write(`${indent(depth)}<outline${attributesOf(node)}${nextDepth > depth ? '' : '/'}>\n`);
      for (let level = depth - 1; level >= nextDepth; level--) {
        file.write(`${indent(level)}</outline>\n`);
      }
    },
    strideFor(placed),
  );
  file.write('  </body>\n</opml>\n');
  return file.toBlob('text/x-opml');
}
