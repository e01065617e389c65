import { counted } from '../../common/text';
import { numberOf } from '../../text/counting';
import type { CommandInfo } from '../command';
import type { ViewAction } from '../requests/request';
import { foldInPlace } from '../wording/words';
import {
  type Asked,
  named,
  quoted,
  type Reply,
  type Responder,
  SELECT_FIRST,
  targetsOf,
} from './reply';

const EXAMPLES = `Say what you want in your own words.

- **Research:** “Who makes three-phase transformers?”, “Research cable prices and add it under Procurement”
- **Edit:** “add Fence and Gate under Site”, “move Design to Phase 2”, “set the cost of Inverters to 40k”
- **Ask:** “What is the total cost?”, “Which items have no vendor?”, “What is due this week?”
- **Look around:** “find Inverters”, “collapse all”, “show the table”, “dark mode”

Or type a command:`;

const typed = ({ id, argument }: CommandInfo): string =>
  argument ? `\`${id}:{${argument}}\`` : `\`${id}\``;

function describeGroup(group: CommandInfo['group'], commands: readonly CommandInfo[]): string {
  const members = commands.filter((command) => command.group === group && !command.isUnlisted);
  return `- **${group}:** ${members.map(typed).join(', ')}`;
}

export function help(commands: readonly CommandInfo[]): Reply {
  const groups = [...new Set(commands.map(({ group }) => group))];
  const lines = groups.map((group) => describeGroup(group, commands));
  return { text: `${EXAMPLES}\n\n${lines.join('\n')}`, markdown: true };
}

const NO_SUCH_VIEW =
  'There is no Gantt, calendar, timeline or board view, but the Table shows dates and status.';

const FORMATS = new Map([
  ['json', 'JSON'],
  ['opml', 'OPML'],
  ['markdown', 'Markdown'],
  ['csv', 'CSV'],
  ['xlsx', 'Excel'],
  ['mspdi', 'MS Project XML'],
]);
const FORMAT_ALIASES = new Map([
  ['md', 'markdown'],
  ['excel', 'xlsx'],
  ['spreadsheet', 'xlsx'],
]);

const choicesOf = (action: ViewAction, labels: ReadonlyMap<string, string>): Reply['choices'] =>
  [...labels].map(([value, label]) => ({ label, request: { action, value } }));

function view({ request: { value = '' }, scene }: Asked): Reply {
  const labels = new Map(scene.views.map(({ id, label }) => [id, label]));
  const name = labels.get(value);
  if (name) return { text: `Showing the ${name} view.`, command: { id: `view_${value}` } };
  const refusal = value === 'absent' ? `${NO_SUCH_VIEW} ` : '';
  return { text: `${refusal}Which view would you like?`, choices: choicesOf('view', labels) };
}

function theme({ request: { value } }: Asked): Reply {
  const text = value ? `Switched to the ${value} theme.` : 'Switched the theme.';
  return { text, command: { id: 'theme', argument: value } };
}

function exportAs({ request }: Asked): Reply {
  const asked = foldInPlace(request.value ?? '').replace(/ file$/, '');
  const format = /project|^(xml|mpp)$/.test(asked) ? 'mspdi' : (FORMAT_ALIASES.get(asked) ?? asked);
  if (['pdf', 'html', 'pack'].includes(format)) {
    const text = 'Tick the parts of the pack, then download it, or print it to PDF.';
    return { text, command: { id: 'export_html' } };
  }
  const name = FORMATS.get(format);
  if (name) return { text: `Exporting the plan as ${name}.`, command: { id: `export_${format}` } };
  const refusal = asked ? `I cannot export as ${asked.toUpperCase()}. ` : '';
  return { text: `${refusal}Which format?`, choices: choicesOf('export', FORMATS) };
}

function folding(id: 'fold' | 'unfold', done: string): Responder {
  return (asked) => {
    const nodes = targetsOf(asked);
    if (nodes.length === 0 || nodes.some(({ parent }) => parent === null)) {
      return { text: `${done} everything.`, command: { id: `${id}_all` } };
    }
    if (nodes.every(({ children }) => children.length === 0)) {
      return { text: `There is nothing under ${named(nodes)} to ${id}.` };
    }
    const select = nodes.map((node) => node.id);
    return { text: `${done} ${named(nodes)}.`, select, command: { id } };
  };
}

function levels({ request }: Asked): Reply {
  const count = numberOf(request.value ?? '');
  const command = { id: 'fold_to_level', argument: String(count) };
  return { text: `Showing ${counted(count, 'level')}.`, command };
}

function replaying(id: 'undo' | 'redo'): Responder {
  return ({ request: { value = '' } }) => {
    const [count = ''] = value.split(' ');
    return { text: '', command: { id }, times: numberOf(count) || 1 };
  };
}

function zoom(asked: Asked): Reply {
  const node = targetsOf(asked).at(-1);
  if (!node) return SELECT_FIRST;
  if (node.parent === null)
    return { text: 'Showing the whole plan.', command: { id: 'zoom_home' } };
  return { text: `Zoomed into ${quoted(node)}.`, select: [node.id], command: { id: 'zoom_in' } };
}

function go({ nodes }: Asked): Reply {
  const isRoot = nodes[0]?.parent === null;
  return {
    text: `Here ${nodes.length > 1 ? 'are' : 'is'} ${named(nodes)}.`,
    select: nodes.map(({ id }) => id),
    command: isRoot ? { id: 'zoom_home' } : undefined,
  };
}

export const VIEWS: Readonly<Record<ViewAction, Responder>> = {
  go,
  fold: folding('fold', 'Folded'),
  unfold: folding('unfold', 'Unfolded'),
  zoom,
  view,
  theme,
  export: exportAs,
  levels,
  undo: replaying('undo'),
  redo: replaying('redo'),
  duplicates: () => ({ text: '', command: { id: 'find_duplicates' } }),
  remark: ({ request: { value = '' } }) => ({ text: value }),
  help: ({ scene }) => help(scene.commands),
  command: ({ request: { value = '' } }) => ({ text: '', command: { id: value } }),
};
