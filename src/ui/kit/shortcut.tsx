import type { VNode } from 'preact';
import { shortcutKeys } from '../../app/editing/shortcuts';
import './shortcut.css';

/** Key caps for a shortcut such as "Mod+K", as this platform writes them. */
export function Shortcut({ keys }: { keys: string }): VNode {
  return (
    <span class="shortcut">
      {shortcutKeys(keys).map((key) => (
        <kbd key={key}>{key}</kbd>
      ))}
    </span>
  );
}
