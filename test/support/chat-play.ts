// Plays chat messages against a plan in a whole app. Call `useApp()` at the top of the test file.
import type { App } from '../../src/app/app';
import { pressButton } from '../../src/app/chat/act';
import { say } from '../../src/app/chat/say';
import { formatValue } from '../../src/fields/values';
import type { Tree } from '../../src/tree/tree';
import { walk } from '../../src/tree/walk';
import { edit, idOf, plan } from './plans';

export interface Play {
  /** The name of the row that is selected at the start. */
  selected?: string;
  earlier?: string[];
  message: string;
}

const usd = (amount: number) => ({ amount, currency: 'USD' });

export function cafePlan() {
  const tree = plan(
    'Design, Build (Plumbing, Electrical work, Painting), Equipment (Espresso machine, Dishwasher, Fridge), Launch',
  );
  edit(tree, (draft) => {
    draft.update(tree.rootId, { name: 'Cafe fit-out' });
    draft.setField(idOf(tree, 'Plumbing'), 'cost', usd(5000));
    draft.setField(idOf(tree, 'Electrical work'), 'cost', usd(6000));
    draft.setField(idOf(tree, 'Espresso machine'), 'cost', usd(9000));
  });
  return tree;
}

/** By id: all that the chat can change about a node, in words. */
function factsOf(tree: Tree) {
  const nameOf = (id) => tree.get(id)?.name ?? '';
  const facts = new Map<
    string,
    { name: string; parent: string; children: string[]; values: object }
  >();
  walk(tree, tree.rootId, (node) => {
    const values = {
      ...Object.fromEntries(Object.entries(node.fields).map(([key, it]) => [key, formatValue(it)])),
      notes: node.notes,
      description: node.description,
      needs: (node.dependencies ?? []).map(({ on }) => nameOf(on)).join(' + '),
      chosen: node.alternatives ? nameOf(node.alternatives.chosen) || 'none' : '',
    };
    facts.set(node.id, {
      name: node.name,
      parent: node.parent,
      children: [...node.children],
      values,
    });
  });
  return facts;
}

/** Lines such as "+ Equipment/Oven", "Oven cost=$3,000", "Fridge → Build", "- Painting". */
function diffOf(before: ReturnType<typeof factsOf>, after: ReturnType<typeof factsOf>) {
  const lines = [...before].filter(([id]) => !after.has(id)).map(([, { name }]) => `- ${name}`);
  for (const [id, { name, parent, children, values }] of after) {
    const old = before.get(id);
    const home = after.get(parent)?.parent ? after.get(parent).name : '';
    if (!old) lines.push(`+ ${home}/${name}`);
    if (old && old.name !== name) lines.push(`${old.name} = ${name}`);
    if (old && old.parent !== parent) lines.push(`${name} → ${home || '/'}`);
    for (const key of Object.keys({ ...old?.values, ...values })) {
      const value = values[key] ?? '';
      if (value !== (old?.values[key] ?? '')) lines.push(`${name} ${key}=${value}`);
    }
    // The order is told only where it is not that of adding at the end.
    const kept = (old?.children ?? []).filter((child) => children.includes(child));
    if (kept.some((child, index) => child !== children[index])) {
      lines.push(`${name}: ${children.map((child) => after.get(child).name).join(', ')}`);
    }
  }
  return lines;
}

/** Opens the plan as a new project, and gives what the last message led to. */
export async function play(app: App, { selected, earlier = [], message }: Play, tree = cafePlan()) {
  app.workspace.create(tree);
  const open = app.project.peek();
  if (selected) open.select(idOf(tree, selected));
  for (const text of earlier) await say(app, text);

  async function outcomeOf(act: () => Promise<{ text: string }>) {
    const before = factsOf(tree);
    const { text } = await act();
    const last = app.chat.thread.peek().at(-1);
    const actions = ('actions' in last && last.actions) || [];
    return {
      reply: text,
      buttons: actions.map(({ label }) => label),
      diff: diffOf(before, factsOf(tree)),
      /** It went to a research workflow. */
      searched: last.kind === 'run',
      press: (label: string) =>
        outcomeOf(() => pressButton(app, actions.find((it) => it.label === label).argument)),
    };
  }
  return outcomeOf(() => say(app, message));
}

export async function playAll(app: App, plays: Play[], makePlan = cafePlan) {
  const outcomes = [];
  for (const each of plays) outcomes.push({ ...each, ...(await play(app, each, makePlan())) });
  return outcomes;
}
