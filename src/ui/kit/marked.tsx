import type { VNode } from 'preact';
import './marked.css';

interface MarkedProps {
  text: string;
  ranges: readonly { readonly start: number; readonly end: number }[];
}

/** Text with some stretches highlighted. */
export function Marked({ text, ranges }: MarkedProps): VNode {
  let shown = 0;
  const parts = ranges
    .toSorted((a, b) => a.start - b.start)
    .flatMap(({ start, end }) => {
      const [from, to] = [Math.max(shown, start), Math.min(end, text.length)];
      if (to <= from) return [];
      const before = text.slice(shown, from);
      shown = to;
      return [
        before,
        <mark key={from} class="marked">
          {text.slice(from, to)}
        </mark>,
      ];
    });
  return <>{[...parts, text.slice(shown)]}</>;
}
