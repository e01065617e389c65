import type { CommandInfo } from '../command';
import type { Reply } from './reply';

const EXAMPLES = `Say what you want in your own words.

- **Research:** “Who makes three-phase transformers?”, “Research cable prices and add it under Procurement”
- **Edit:** “add Fence and Gate under Site”, “move Design to Phase 2”, “set the cost of Inverters to 40k”
- **Ask:** “What is the total cost?”, “Which items have no vendor?”, “What is due this week?”
- **Look around:** “find Inverters”, “collapse all”, “show the table”, “dark mode”

Or type a command:`;

const typed = ({ id, argument }: CommandInfo): string =>
  argument ? `\`${id}:{${argument}}\`` : `\`${id}\``;

function describeGroup(group: CommandInfo['group'], commands: readonly CommandInfo[]): string {
  const members = commands.filter((command) => command.group === group);
  return `- **${group}:** ${members.map(typed).join(', ')}`;
}

export function help(commands: readonly CommandInfo[]): Reply {
  const groups = [...new Set(commands.map(({ group }) => group))];
  const lines = groups.map((group) => describeGroup(group, commands));
  return { text: `${EXAMPLES}\n\n${lines.join('\n')}`, markdown: true };
}
