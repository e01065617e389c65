import type { VNode } from 'preact';
import type { Project } from '../../app/project/project';
import { writeLine } from '../../estimate/entry';
import { amountOf, type Line, measureOf, productOf } from '../../estimate/line';
import { conversionsOf, spanKeyOf } from '../../estimate/periods';
import { besideCurrency, formatSum } from '../../fields/money';
import { asFraction, quantityOf } from '../../fields/quantity';
import type { TreeNode } from '../../tree/node';
import { QUANTITY } from '../../tree/patterns';
import { Button } from '../kit';

interface PeriodChoiceProps {
  project: Project;
  node: TreeNode;
  line: Extract<Line, { kind: 'misfit' }>;
}

/** The ways to count days against a price by the week, and the like. */
export function PeriodChoice({ project, node, line }: PeriodChoiceProps): VNode {
  const { tree } = project;
  const key = spanKeyOf({ [QUANTITY.key]: measureOf(tree, node, QUANTITY.key) ?? '' });
  const given = quantityOf(measureOf(tree, node, key));
  const conversions = given ? conversionsOf(given, line.price.per ?? '') : [];
  const buttons = conversions.map(({ span, assumption }) => {
    const converted = { ...node, fields: { ...node.fields, [key]: span } };
    const product = productOf(tree, converted, line.price, line.key);
    if (product.kind !== 'product') return null;
    const shown = asFraction(span) ?? span;
    const convert = (): unknown =>
      project.edit(`Count as ${shown}`, (draft) => writeLine(draft, node.id, { [key]: span }));
    return (
      <div key={assumption} class="details-remedy">
        <Button small onClick={convert}>
          {shown}: {besideCurrency(formatSum(amountOf(product)), project.totals().currency)}
        </Button>
        <div class="muted">{assumption}</div>
      </div>
    );
  });
  return <>{buttons}</>;
}
