import type { ComponentChildren, VNode } from 'preact';
import { classes } from './classes';
import './data-table.css';

interface DataTableProps {
  /** An empty one is over a column of buttons. */
  headings: readonly string[];
  label?: string;
  class?: string;
  /** The `tbody`, and any `tfoot`. */
  children: ComponentChildren;
}

export function DataTable({ headings, label, children, ...rest }: DataTableProps): VNode {
  return (
    <table class={classes('data-table', rest.class)} aria-label={label}>
      <thead>
        <tr>
          {headings.map((heading, index) =>
            heading ? (
              <th key={index} scope="col">
                {heading}
              </th>
            ) : (
              <td key={index} />
            ),
          )}
        </tr>
      </thead>
      {children}
    </table>
  );
}
