import { TriangleAlert } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { useErrorBoundary } from 'preact/hooks';
import { Button, EmptyState } from '../kit';

/** Keeps a pane that fails to draw from taking the rest of the page, and unsaved work, with it. */
export function Contained({ children }: { children: ComponentChildren }): VNode {
  const [error, reset] = useErrorBoundary((caught) => reportError(caught));
  if (!error) return <>{children}</>;
  return (
    <EmptyState
      icon={TriangleAlert}
      title="This part could not be drawn"
      actions={<Button onClick={reset}>Try again</Button>}
    >
      Your plan is unharmed. The cause: {String(error)}
    </EmptyState>
  );
}
