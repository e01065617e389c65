import { computed, type ReadonlySignal, type Signal, signal } from '@preact/signals';
import type { App } from '../../app/app';
import { shownBaseline } from '../../app/baselines/shown';
import type { Project } from '../../app/project/project';
import type { Toast } from '../../app/toasts';
import { clamp, type Point, type Size } from '../../common/numbers';
import { oncePer } from '../../common/remembered';
import { today } from '../../text/calendar';
import { dependenciesOf } from '../../tree/dependencies';
import type { NodeId } from '../../tree/node';
import { Bars } from './bars';
import type { Chart } from './chart';
import type { Span } from './days';
import { quoted } from './describe';
import type { Outcome } from './retime';
import { fitted, revealing, type Scale, showing, zoomed } from './scale';

/** A plan of up to this many rows has all its links and marks looked at, in view or not. */
export const FEW_ROWS = 400;
/** A plan that is only begun is fitted to this many days, so that there is room to drag. */
const LEAST_FITTED_DAYS = 21;
export const LEAST_NAMES = 110;
export const LEAST_CHART = 140;

/** What a drag would do if it ended now. */
export type Preview =
  | { readonly index: number; readonly span: Span }
  | { readonly from: Point; readonly to: Point; readonly isAimed: boolean };

/** What lasts while another view is open. Without a scale, the chart keeps itself fitted. */
const keptFor = oncePer((_: Project) => ({
  scale: signal<Scale | null>(null),
  namesWidth: signal<number | undefined>(undefined),
}));

/** The state of an open Timeline. */
export class Stage {
  readonly app: App;
  readonly project: Project;
  /** Of the list, once it is on the page. */
  readonly size: Signal<Size | undefined> = signal();
  readonly viewWidth: ReadonlySignal<number> = computed(
    () => this.size.value?.width ?? innerWidth / 2,
  );
  readonly namesWidth: ReadonlySignal<number> = computed(() => {
    const width = this.viewWidth.value;
    const wanted = keptFor(this.project).namesWidth.value ?? clamp(width * 0.38, 160, 400);
    return Math.round(clamp(wanted, LEAST_NAMES, width - LEAST_CHART));
  });
  /** Of the chart. */
  readonly width: ReadonlySignal<number> = computed(() =>
    Math.max(1, this.viewWidth.value - this.namesWidth.value),
  );
  /** The row under the mouse, which shows its handles. */
  readonly hovered: Signal<NodeId | null> = signal(null);
  readonly preview: Signal<Preview | null> = signal(null);
  /** `at` is in the window. */
  readonly tip: Signal<{ text: string; at: Point } | null> = signal(null);
  /** For screen readers. */
  readonly said: Signal<string> = signal('');
  /** The row whose duration is being typed. */
  readonly timing: Signal<NodeId | null> = signal(null);
  /** The row whose links are open. */
  readonly linking: Signal<NodeId | null> = signal(null);

  readonly bars: ReadonlySignal<Bars> = computed(
    () =>
      new Bars(
        this.project.liveTree,
        this.project.liveSchedule,
        today(),
        shownBaseline(this.project),
      ),
  );
  /** `undefined` while no row has a place in time. */
  readonly extent: ReadonlySignal<Span | undefined> = computed(() => {
    const rows = this.project.rows.value;
    return this.bars.value.extentOf(rows.top, rows.count > FEW_ROWS ? [] : rows.slice(0, FEW_ROWS));
  });
  readonly scale: ReadonlySignal<Scale> = computed(() => this.#chosen.value ?? this.#fitted());

  /** As it was last drawn, which is what the pointer is on. */
  drawn: { readonly chart: Chart; readonly canvas: HTMLCanvasElement } | null = null;

  readonly #chosen: Signal<Scale | null>;

  constructor(app: App, project: Project) {
    this.app = app;
    this.project = project;
    this.#chosen = keptFor(project).scale;
  }

  widenNames(width: number | undefined): void {
    keptFor(this.project).namesWidth.value = width;
  }

  look(scale: Scale): void {
    this.#chosen.value = scale;
  }

  /** Ends the fitting, which would shift the chart under a bar that is being moved. */
  holdStill(): void {
    this.look(this.scale.peek());
  }

  fit(): void {
    this.#chosen.value = null;
  }

  /** Around `x`, or else the selected row's start if that is in view, or else the middle. */
  zoomBy(factor: number, x: number = this.#anchor()): void {
    this.look(zoomed(this.scale.peek(), factor, x));
  }

  showToday(): void {
    this.look(showing(this.scale.peek(), this.bars.peek().today, this.width.peek() / 3));
  }

  reveal(span: Span | undefined): void {
    const scale = this.#chosen.peek();
    if (scale && span) this.look(revealing(scale, span, this.width.peek()));
  }

  typeDuration(id: NodeId): void {
    const { tree } = this.project;
    if (id === tree.rootId || this.bars.peek().of(id)?.shape === 'branch') {
      this.tell({ text: `${quoted(tree, id)} is as long as the rows under it.`, isHindered: true });
      return;
    }
    this.project.select(id);
    this.timing.value = id;
  }

  /** A row that has none goes straight to choosing its first. */
  editLinks(id: NodeId): void {
    const node = this.project.tree.get(id);
    if (!node || node.parent === null) return;
    const hasLinks = dependenciesOf(this.project.tree, node).length > 0;
    if (hasLinks) this.linking.value = id;
    else this.app.layout.openDialog('link', id);
  }

  /** Toasts are read out too. */
  tell(outcome: Outcome): void {
    const { text, isHindered } = outcome;
    this.said.value = isHindered ? '' : text;
    if (!isHindered) return;
    this.app.toasts.show(text, { projectId: this.project.id, action: this.#wayOut(outcome) });
  }

  #wayOut({ linksOf, isBySettings }: Outcome): Toast['action'] {
    if (linksOf) return { label: 'Edit links', run: () => this.editLinks(linksOf) };
    if (!isBySettings) return undefined;
    return { label: 'Change that date', run: () => this.app.commands.run('schedule_settings') };
  }

  #fitted(): Scale {
    const { today } = this.bars.value;
    const { from, to } = this.extent.value ?? { from: today, to: today };
    return fitted({ from, to: Math.max(to, from + LEAST_FITTED_DAYS) }, this.width.value);
  }

  #anchor(): number {
    const [{ origin, dayWidth }, width] = [this.scale.peek(), this.width.peek()];
    const id = this.project.selection.peek().at(-1) ?? this.project.zoom.peek();
    const x = ((this.bars.peek().of(id)?.from ?? Number.NaN) - origin) * dayWidth;
    return x >= 0 && x <= width ? x : width / 2;
  }
}
