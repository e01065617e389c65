import { X } from 'lucide-preact';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { deleteForGood, restoreProject } from '../../app/workspace/bin';
import { titleOf } from '../../app/workspace/workspace';
import { counted } from '../../common/text';
import type { ProjectSummary } from '../../storage/catalogue';
import { BIN_DAYS, DAY_MS } from '../../storage/expiry';
import { Button, IconButton } from '../kit';
import { useApp } from '../use-app';

function timeLeft({ expiresAt }: ProjectSummary): string {
  if (expiresAt === undefined) return 'Until this page closes';
  const days = (expiresAt - Date.now()) / DAY_MS;
  return days < 1 ? 'Less than a day left' : `${counted(Math.round(days), 'day')} left`;
}

/** Deleted projects, to restore or to delete for good. */
export function BinList({ projects }: { projects: readonly ProjectSummary[] }): VNode {
  const app = useApp();
  /** A project's id, or "all". */
  const [asked, setAsked] = useState<string | null>(null);
  const section = useRef<HTMLElement>(null);

  function answer(doomed: readonly ProjectSummary[]): void {
    setAsked(null);
    section.current?.focus();
    void deleteForGood(app, doomed);
  }

  return (
    <section ref={section} class="project-bin" aria-label="Bin" tabIndex={-1}>
      <div class="project-bin-row">
        {asked === 'all' ? (
          <Question projects={projects} onAnswer={answer} />
        ) : (
          <>
            <div class="project-bin-text">
              <h3>Bin</h3>
              <span class="muted">Projects stay here for {BIN_DAYS} days.</span>
            </div>
            {projects.length > 1 && (
              <Button small variant="ghost" onClick={() => setAsked('all')}>
                Delete all…
              </Button>
            )}
          </>
        )}
      </div>
      <ul>
        {projects.map((summary) => (
          <li key={summary.id} class="project-bin-row">
            {asked === summary.id ? (
              <Question projects={[summary]} onAnswer={answer} />
            ) : (
              <Binned summary={summary} onErase={() => setAsked(summary.id)} />
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}

function Binned({ summary, onErase }: { summary: ProjectSummary; onErase: () => void }): VNode {
  const app = useApp();
  const name = titleOf(summary.name);
  const disabled = summary.problem === 'newer';
  return (
    <>
      <div class="project-bin-text">
        <span class="truncate" dir="auto">
          {name}
        </span>
        <span class="muted">
          {counted(summary.size, 'node')} · {disabled ? 'Newer version' : timeLeft(summary)}
        </span>
      </div>
      <Button
        small
        disabled={disabled}
        aria-label={`Restore ${name}`}
        onClick={() => restoreProject(app, summary.id)}
      >
        Restore
      </Button>
      <IconButton
        icon={X}
        label={`Delete for good: ${name}`}
        tooltip="Delete for good…"
        disabled={disabled}
        onClick={onErase}
      />
    </>
  );
}

interface QuestionProps {
  projects: readonly ProjectSummary[];
  /** With the projects to erase, which may be none. */
  onAnswer: (doomed: readonly ProjectSummary[]) => void;
}

/** "Keep" takes the focus and the place of the button that asked, so a second press is harmless. */
function Question({ projects: shown, onAnswer }: QuestionProps): VNode {
  // What another tab deletes meanwhile was not asked about.
  const [projects] = useState(shown);
  const buttons = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => (buttons.current?.lastElementChild as HTMLElement | null)?.focus(), []);
  const what =
    projects.length > 1
      ? counted(projects.length, 'project')
      : `“${titleOf(projects[0]?.name ?? '')}”`;
  return (
    <>
      <p class="project-bin-text" role="alert">
        Delete {what}, with chat and research? This cannot be undone.
      </p>
      <div ref={buttons} class="project-bin-answers">
        <Button small variant="danger" onClick={() => onAnswer(projects)}>
          Delete for good
        </Button>
        <Button small onClick={() => onAnswer([])}>
          Keep
        </Button>
      </div>
    </>
  );
}
