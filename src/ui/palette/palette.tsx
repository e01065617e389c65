import { computed } from '@preact/signals';
import Fuse from 'fuse.js';
import { Command as CommandIcon, Search } from 'lucide-preact';
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { App } from '../../app/app';
import type { Command } from '../../app/commands/commands';
import type { PanelProps } from '../../app/layout';
import { groupBy } from '../../common/records';
import { Shortcut } from '../kit';
import { runFromControl } from '../menu/keys';
import { iconFor } from '../menu/node-menu';
import { useApp } from '../use-app';
import { type Choice, Picker } from './picker';

/** Without their argument, the other commands ask for it themselves or have a default. */
const asksHere = ({ id }: Command): boolean => id === 'fold_to_level';

function byGroup(commands: readonly Command[]): Command[] {
  return [...groupBy(commands, ({ group }) => group).values()].flat();
}

function createSearch(app: App): (query: string) => Command[] {
  const listed = (commands: readonly Command[]): Command[] =>
    commands.filter(({ id, isUnlisted }) => id !== 'palette' && !isUnlisted);
  const keys = [{ name: 'title', weight: 6 }, { name: 'id', weight: 2 }, 'description'];
  const fuse = computed(
    () => new Fuse(listed(app.commands.all), { keys, threshold: 0.35, ignoreLocation: true }),
  );
  return (query) =>
    query
      ? fuse.value.search(query).map(({ item }) => item)
      : byGroup(listed(app.commands.offered));
}

function CommandLine({ command }: { command: Command }): VNode {
  const Icon = iconFor(command);
  return (
    <>
      <Icon size={15} aria-hidden />
      <span class="truncate">{command.title}</span>
      <span class="picker-aside truncate">{command.description}</span>
      {command.shortcuts?.[0] && <Shortcut keys={command.shortcuts[0]} />}
    </>
  );
}

export function Palette({ onClose }: PanelProps): VNode {
  const app = useApp();
  const [query, setQuery] = useState('');
  const search = useMemo(() => createSearch(app), []);
  const text = query.trim();
  const run = (id: string, argument?: string): void => {
    onClose();
    // The dialog first gives the focus back, so that the command can then move it.
    queueMicrotask(() => runFromControl(app, id, argument));
  };

  const choiceFor = (command: Command): Choice => ({
    key: command.id,
    heading: text ? undefined : command.group,
    content: <CommandLine command={command} />,
    pick: () => (asksHere(command) ? setQuery(`${command.id}:`) : run(command.id)),
  });
  const searchInstead: Choice = {
    key: 'search-instead',
    pick: () => run('search', text),
    content: (
      <>
        <Search size={15} aria-hidden />
        <span class="truncate">Search the plan for “{text}”</span>
      </>
    ),
  };

  function choices(): Choice[] {
    const typed = app.commands.all.find(
      ({ id, argument }) => argument && text.startsWith(`${id}:`),
    );
    if (!typed) return [...search(text).map(choiceFor), ...(text ? [searchInstead] : [])];
    const argument = text.slice(typed.id.length + 1).trim();
    const description = argument || `Type the ${typed.argument}`;
    const content = <CommandLine command={{ ...typed, description }} />;
    return [{ key: typed.id, content, pick: () => run(typed.id, argument || undefined) }];
  }

  return (
    <Picker
      title="Command palette"
      icon={CommandIcon}
      placeholder="Type a command"
      query={query}
      onQuery={setQuery}
      choices={choices()}
      empty="No command matches."
      onClose={onClose}
    />
  );
}
