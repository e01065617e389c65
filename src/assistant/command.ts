/** What the chat, the palette, the menus and `help` know about a command. */
export interface CommandInfo {
  /** Typed in the chat as `id` or `id:{argument}`. */
  readonly id: string;
  readonly title: string;
  readonly group: 'Research' | 'Edit' | 'Select' | 'View' | 'Project' | 'Help';
  readonly description?: string;
  /** What follows the colon, such as "query". */
  readonly argument?: string;
  /** Whether a tidied message is a question that it answers. The message is then its argument. */
  readonly isAskedBy?: (text: string, plan: { baselineNames: readonly string[] }) => boolean;
  /** Such as "Mod+Shift+Z", where Mod is Ctrl or ⌘. The first is the one shown. */
  readonly shortcuts?: readonly string[];
  /** Without a selection it answers "Select a node first". */
  readonly needsSelection?: boolean;
  /** It runs only by its id, for programs that were written against it. */
  readonly isUnlisted?: boolean;
  /** Offered on a node's right-click menu. */
  readonly inMenu?: boolean;
  /** Only a group of alternatives and its options offer it, in that menu and in Details. */
  readonly forOptions?: boolean;
}
