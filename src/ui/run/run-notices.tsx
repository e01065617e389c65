import { KeyRound } from 'lucide-preact';
import type { VNode } from 'preact';
import type { App } from '../../app/app';
import { lacksKey, obstacleOf } from '../../app/runs/availability';
import { caveatOf } from '../../app/runs/describe';
import { fallbacksFor, hasAccountTrouble } from '../../app/runs/fallbacks';
import { USUAL_VENDORS } from '../../providers/catalogue';
import { noKey } from '../../research/problems';
import type { Run } from '../../research/run';
import { Button, Notice } from '../kit';
import { SettingsLink } from '../settings/parts';
import { useApp } from '../use-app';
import { statusOf, toneOf } from './status-icon';

function waysOut(app: App, run: Run): VNode[] | undefined {
  const buttons = fallbacksFor(app, run).map(({ label, take }) => (
    <Button key={label} small onClick={take}>
      {label}
    </Button>
  ));
  return buttons.length > 0 ? buttons : undefined;
}

function NoKey({ run }: { run: Run }): VNode {
  const app = useApp();
  if (app.workflow(run.workflow)?.role === 'draft') {
    return (
      <Notice icon={KeyRound} actions={waysOut(app, run)}>
        <p>
          <strong>Drafting a plan needs a model.</strong> Add a {USUAL_VENDORS} key or your own
          model in <SettingsLink />, then press Retry. Your sentence is kept.
        </p>
      </Notice>
    );
  }
  return (
    <Notice icon={KeyRound} actions={waysOut(app, run)}>
      <p>
        <strong>{noKey(app.settings.research.value.ownModel).message}</strong>
      </p>
      <p>
        Searches normally run on your own account with one of them. Add a key in <SettingsLink />,
        or start without one:
      </p>
    </Notice>
  );
}

function Interruption({ run }: { run: Run }): VNode {
  const app = useApp();
  if (app.runs.get(run.id)?.isElsewhere.value) {
    return <Notice>This is running in another tab. Its result will show here too.</Notice>;
  }
  return (
    <Notice tone="warning">
      <p>
        This was cut off before it finished. Resuming keeps the finished steps and does not pay for
        them again.
      </p>
      {lacksKey(app, run) && (
        <p>
          Your key was not kept, so first <SettingsLink>enter it again</SettingsLink>.
        </p>
      )}
    </Notice>
  );
}

function Ending({ run }: { run: Run }): VNode | null {
  const app = useApp();
  if (run.state === 'interrupted') return <Interruption run={run} />;
  if (hasAccountTrouble(app, run) && lacksKey(app, run)) return <NoKey run={run} />;
  const message = run.state === 'finished' ? run.report?.message : undefined;
  if (!message) return null;
  if (obstacleOf(run)?.kind === 'no-key') {
    return <Notice>There was no API key when this was asked. There is now, so try again.</Notice>;
  }
  return (
    <Notice
      tone={run.report?.status === 'complete' ? 'warning' : toneOf(statusOf(run))}
      actions={waysOut(app, run)}
    >
      <p>{message}</p>
      {(hasAccountTrouble(app, run) || message.includes('Settings')) && (
        <SettingsLink>Open Settings</SettingsLink>
      )}
    </Notice>
  );
}

/** Where a result comes from, what changed on the way, and why it is not complete. */
export function RunNotices({ run }: { run: Run }): VNode {
  const caveat = caveatOf(run);
  return (
    <>
      {caveat && <Notice>{caveat}</Notice>}
      {run.notices.map((notice) => (
        <Notice key={notice} tone="neutral">
          {notice}
        </Notice>
      ))}
      <Ending run={run} />
    </>
  );
}
