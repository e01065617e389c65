import type { Command } from './command';

export const EDITOR_COMMANDS = [
  { id: 'undo', title: 'Undo', group: 'Edit', shortcuts: ['Mod+Z'] },
  { id: 'redo', title: 'Redo', group: 'Edit', shortcuts: ['Mod+Shift+Z', 'Mod+Y'] },
  { id: 'search', title: 'Search the plan', group: 'Select', shortcuts: ['Mod+F'] },
  { id: 'settings', title: 'Settings', group: 'Project', shortcuts: ['Mod+,'] },
] as const satisfies readonly Command[];
