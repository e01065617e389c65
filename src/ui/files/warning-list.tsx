import type { VNode } from 'preact';
import './warning-list.css';

export function WarningList({ warnings }: { warnings: readonly string[] }): VNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long list scrolls, by keyboard too
    <ul class="warning-list" aria-label="Warnings" tabIndex={0}>
      {warnings.map((warning) => (
        <li key={warning}>{warning}</li>
      ))}
    </ul>
  );
}
