import type { VNode } from 'preact';
import './long-amount.css';

/** After the dash of a range, and before a further currency or a new value. */
const BREAKS = /(?<=–)|(?= [+→] )/g;

/** The two lines that are nearest to each other in length, or the one that cannot be broken. */
export function linesOf(amount: string): string[] {
  const offCentre = (at: number): number => Math.abs(at - amount.length / 2);
  const [at] = [...amount.matchAll(BREAKS)]
    .map(({ index }) => index)
    .sort((a, b) => offCentre(a) - offCentre(b));
  return at ? [amount.slice(0, at), amount.slice(at)] : [amount];
}

/** A range or a sum, with a break for the styles to show where one line is too short. */
export function LongAmount({ text }: { text: string }): VNode {
  const [first, second] = linesOf(text);
  return (
    <>
      {first}
      {second && <br class="amount-break" />}
      {second}
    </>
  );
}
