// The browser prints the page that it has, so the document takes the app's place meanwhile.
import type { App } from '../../app/app';
import { grouped, messageOf } from '../../common/text';
import { html } from '../../formats/html/markup';
import type { PackDocument } from './document';
import { wholePlanAtOnce } from './make-pack';
import { rowCountOf } from './packed-plan';
import { STYLES } from './styles';

/** The browser lays out every page at once, and holds the tab while it does. */
const MOST_PRINTED_ROWS = 5000;

const PAPER = 'paper';
const ONLY_PAPER = `body > :not(#${PAPER}) { display: none !important; }`;

export function printProblem(app: App): string | undefined {
  const rows = rowCountOf(app.project.peek().tree);
  if (rows <= MOST_PRINTED_ROWS) return undefined;
  return `This page prints plans of up to ${grouped(MOST_PRINTED_ROWS)} rows, and this one has ${grouped(rows)}. Download it as a pack, and print that file.`;
}

/** A pane that is a document says so, and has print rules of its own. */
const showsReport = (): boolean => document.querySelector('.printable') !== null;

function putOnPaper({ title, styles, body }: PackDocument): void {
  const appStyles = document.head.querySelectorAll('style');
  const appTitle = document.title;
  const paper = document.createElement('main');
  paper.id = PAPER;
  paper.innerHTML = [
    `<style media="screen">#${PAPER} { display: none; }</style>`,
    `<style media="print">${styles}${ONLY_PAPER}</style>`,
    ...body.map(({ code }) => code),
  ].join('');
  for (const style of appStyles) style.media = 'screen';
  document.body.append(paper);
  // It names the PDF.
  document.title = title;

  function restore(): void {
    paper.remove();
    for (const style of appStyles) style.removeAttribute('media');
    document.title = appTitle;
  }
  addEventListener('afterprint', restore, { once: true });
}

const notice = (text: string): PackDocument => ({
  title: document.title,
  styles: STYLES,
  body: [html`<p class="banner">${text}</p>`],
});

function paperOf(app: App): PackDocument {
  const problem = printProblem(app);
  try {
    return problem ? notice(problem) : wholePlanAtOnce(app);
  } catch (error) {
    // Otherwise the screen would be printed, as if it were the whole plan.
    return notice(`The plan could not be printed. ${messageOf(error)}`);
  }
}

/** The pack that the dialog has asked to have printed. */
const chosenPacks = new WeakMap<App, PackDocument>();

/** For `beforeprint`, whichever way the printing began. */
export function layOutPaper(app: App): void {
  const chosen = chosenPacks.get(app);
  chosenPacks.delete(app);
  if (document.getElementById(PAPER)) return;
  if (chosen || !showsReport()) putOnPaper(chosen ?? paperOf(app));
}

export function printPack(app: App, pack: PackDocument): void {
  chosenPacks.set(app, pack);
  print();
}

export function printPlan(app: App): void {
  chosenPacks.delete(app);
  const problem = !showsReport() && printProblem(app);
  const action = { label: 'Make a pack', run: (): void => app.layout.openDialog('pack') };
  if (problem) app.toasts.show(problem, { action });
  // A menu or the palette has to close first.
  else setTimeout(print);
}
