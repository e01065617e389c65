import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Announcement } from '../../ui/spatial/announcement';
import { RenameOverlay, type ScreenBox } from '../../ui/spatial/rename-overlay';
import { useApp } from '../../ui/use-app';
import { CameraButtons, pressCameraKey } from './camera-controls';
import { Legend } from './legend';
import { EmptyNotice, TroubleNotice } from './notices';
import type { Stage } from './stage';
import { startStage, type Trouble } from './start';
import './space.css';

export function Space(): VNode {
  const app = useApp();
  const project = app.project.value;
  const surface = useRef<HTMLDivElement>(null);
  const labels = useRef<HTMLDivElement>(null);
  const toolbar = useRef<HTMLDivElement>(null);
  const [stage, setStage] = useState<Stage | null>(null);
  const [trouble, setTrouble] = useState<Trouble | null>(null);
  const [attempt, setAttempt] = useState(0);
  const noBox = useSignal<ScreenBox | null>(null);

  useLayoutEffect(() => {
    if (!surface.current || !labels.current || !toolbar.current) return;
    const elements = { surface: surface.current, labels: labels.current, toolbar: toolbar.current };
    const stop = new AbortController();
    setStage(null);
    setTrouble(null);
    startStage(project, elements, setTrouble, stop.signal).then(setStage, (error) => {
      console.error(error);
      setTrouble('failed');
    });
    if (attempt > 0 || document.activeElement === document.body) surface.current.focus();
    return () => stop.abort();
  }, [project, attempt]);

  return (
    <>
      <div class="spatial space" data-trouble={trouble}>
        <div
          ref={surface}
          class="spatial-surface"
          role="application"
          aria-label="Plan in 3D"
          aria-description="Arrow keys move through the plan. Shift with left or right turns it."
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the plan's keys
          tabIndex={0}
          data-plan-keys
          onKeyDown={(event) => stage && pressCameraKey(event, stage, project)}
        />
        <div ref={labels} class="space-labels" aria-hidden />
        <div ref={toolbar} class="spatial-panel space-toolbar">
          <CameraButtons stage={stage} project={project} />
        </div>
        {trouble ? (
          <TroubleNotice trouble={trouble} retry={() => setAttempt(attempt + 1)} />
        ) : (
          <EmptyNotice project={project} />
        )}
        <RenameOverlay box={stage?.renameBox ?? noBox} surface={surface} />
        <Announcement project={project} />
      </div>
      {!trouble && <Legend project={project} model={stage?.model.value ?? null} />}
    </>
  );
}
