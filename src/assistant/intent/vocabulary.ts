import { MONTH_NAMES, WEEKDAY_NAMES } from '../../text/calendar';
import { COUNTING_WORDS, ORDINAL_WORDS } from '../../text/counting';
import { fold } from '../../text/fold';
import { stem } from '../../text/stem';
import { stopWordsOf } from '../../text/stop-words';

/** "planned", "plans" and "planning" read as one word. */
export const baseForm = (word: string): string => stem(word.replace(/'(s|re|ve|ll|d|m)$|n't$/, ''));

const setOf = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/).map(baseForm));

const SHARED = [
  ...stopWordsOf('en', 'es', 'fr', 'de', 'pt').map(fold),
  ...COUNTING_WORDS,
  ...ORDINAL_WORDS,
  ...WEEKDAY_NAMES,
  ...MONTH_NAMES,
];

/** Words that bring no subject to a message. */
export const GLUE = setOf(`${SHARED.join(' ')}
  without but if than after before out off down over under above below back again so then too very
  really just only also else other another those they them here mine am been did had got shall
  must might whats whom whose anything anyone anybody all every each everything everyone something
  someone somewhere anywhere nothing nobody not none most more less least few enough both same
  such whole far still yet already now currently right ever soon next last half long short big
  small large high low early good bad better worse longer longest shortest bigger biggest largest
  smallest highest lowest earliest main top key give show tell get take make put go going come
  look see say said let know think want need seem happen keep use read hear thing stuff bit lot
  way part please like time day week month year today tonight tomorrow yesterday morning afternoon
  evening weekend quarter doing being using taken gone went came since until through`);

/** What people say of any plan or list, whatever it is a plan of. */
export const PLAN_WORDS = setOf(`node item task subtask phase stage step branch row column field
  section level child children parent entry entries line milestone deliverable plan project tree
  outline list checklist playlist agenda schedule timeline calendar chore errand job reminder
  cost total sum budget spend spent money amount figure number estimate breakdown expensive cheap
  priced contingency driver overrun percent percentage share deadline due date late delay slip
  start begin end finish complete incomplete done ready left remain outstanding pending upcoming
  open close behind ahead track duration order sequence overlap clash conflict parallel critical
  path slack bottleneck block blocker stuck wait hold depend dependency dependencies owner own
  assign unassigned responsible charge handle work workload busy busiest overloaded plate team
  status progress summary summarize summarise recap overview report update detail description note
  name title label tag duplicate vendor lead quote source risk risky riskiest issue problem gap
  miss forget forgot forgotten overlook cover include mention empty blank priority priorities urgent
  important attention focus worry realistic achievable feasible reasonable sense wrong okay ok
  add remove delete change edit move pick chose chosen decide agree book pay paid save store
  write wrote written available supposed compare explain review check count cut drop hide print
  scope assumption chase confident average table view afford involve sign approve arrive buffer filter contents folder sheet page font screen
  cuesta kostet coute costa custa coste costo custo cout kosten responsable responsavel fase tarea tache aufgabe`);

const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
const OTHER_PLACES = 'uk,usa,eu,america,europe,asia,africa,england,scotland,korea,turkey';

let places: ReadonlySet<string> | undefined;

/** Countries and continents, in lower case. The browser knows their names. */
export function placeNames(): ReadonlySet<string> {
  if (places) return places;
  const regions = new Intl.DisplayNames('en', { type: 'region', fallback: 'none' });
  const countries = LETTERS.flatMap((a) => LETTERS.flatMap((b) => regions.of(a + b) ?? []));
  places = new Set([...countries.map((name) => name.toLowerCase()), ...OTHER_PLACES.split(',')]);
  return places;
}
