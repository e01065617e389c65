import { Pencil } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { formatMoney } from '../../../fields/money';
import type { Run } from '../../../research/run';
import { Button, Field, FormDialog, Select } from '../../../ui/kit';
import { Doubt } from '../../../ui/report/report-body';
import { useApp } from '../../../ui/use-app';
import { PRIORITIES } from '../brief';
import type { BudgetReading } from '../budget';
import type { ShoppingDetail } from '../detail';
import { describeBudget } from '../reason';
import { canCorrect, correctTerms, termsOf } from './correct';
import { TypedField, useTypedCount, useTypedMoney } from './typed-field';

interface TermsProps {
  run: Run;
  detail: ShoppingDetail;
}

const PRIORITY_OPTIONS = PRIORITIES.map((value) => ({ value, label: `The ${value}` }));

function TermsDialog({ run, detail, onClose }: TermsProps & { onClose: () => void }): VNode {
  const app = useApp();
  const terms = termsOf(run, detail);
  const typedBudget = useTypedMoney(terms.budget.limit, detail.currency);
  const typedItems = useTypedCount(terms.budget.items);
  const [priority, setPriority] = useState(terms.priority);

  function save(): void {
    const [budget, items] = [typedBudget.read(), typedItems.read()];
    if (budget === undefined || items === undefined) return;
    correctTerms(app, run.id, { budget, items, priority });
    onClose();
  }

  return (
    <FormDialog
      title="Your request"
      size="small"
      submitLabel="Save"
      onSubmit={save}
      onClose={onClose}
    >
      <p class="muted" dir="auto">
        {app.settings.hidingKeys(detail.goal)}
      </p>
      <TypedField
        autofocus
        label="Budget"
        hint="The most that you will pay. Empty means none."
        typed={typedBudget}
      />
      <TypedField label="Items" hint="How many it must pay for together." typed={typedItems} />
      <Field label="Recommend">
        <Select value={priority} options={PRIORITY_OPTIONS} onChange={setPriority} />
      </Field>
    </FormDialog>
  );
}

function BudgetDoubt({ run, budget }: { run: Run; budget: BudgetReading }): VNode | null {
  const app = useApp();
  const { doubt, guess, limit } = budget;
  if (!doubt) return null;
  return (
    <div class="button-row">
      <Doubt>{doubt}</Doubt>
      {canCorrect(run) && guess && (
        <Button small onClick={() => correctTerms(app, run.id, { budget: guess })}>
          Use {formatMoney(guess)}
        </Button>
      )}
      {canCorrect(run) && (
        <Button small onClick={() => correctTerms(app, run.id, { budget: limit })}>
          {limit ? `Keep ${formatMoney(limit)}` : 'I have no budget'}
        </Button>
      )}
    </div>
  );
}

/** The budget and the priority that the recommendation rests on. */
export function Terms({ run, detail }: TermsProps): VNode {
  const app = useApp();
  const [isOpen, setOpen] = useState(false);
  const { budget, priority } = termsOf(run, detail);
  const { limit, items, words } = budget;
  return (
    <div class="shopping-terms">
      <p class="button-row">
        <span>
          Budget: <strong>{limit ? describeBudget(limit, items) : 'none'}</strong>
          {words && <bdi class="muted"> (“{app.settings.hidingKeys(words)}”)</bdi>} · the {priority}
        </span>
        {canCorrect(run) && (
          <Button
            small
            variant="ghost"
            icon={Pencil}
            aria-label="Change the budget or the priority"
            onClick={() => setOpen(true)}
          >
            Change
          </Button>
        )}
      </p>
      <BudgetDoubt run={run} budget={budget} />
      {isOpen && <TermsDialog run={run} detail={detail} onClose={() => setOpen(false)} />}
    </div>
  );
}
