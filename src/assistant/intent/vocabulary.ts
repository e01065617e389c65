import { singular } from '../wording/fold';

/** "planned", "plans" and "planning" read as one word. */
export const baseForm = (word: string): string =>
  singular(word.replace(/'(s|re|ve|ll|d|m)$|n't$/, ''))
    .replace(/(?<=...)(ed|ing|e)$/, '')
    .replace(/(?<=..)(.)\1$/, '$1');

const setOf = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/).map(baseForm));

/** Words that bring no subject to a message. */
export const GLUE = setOf(`a an the of in on at to for by with without from per and or but if than
  as about after before between into out off up down over under above below back again so then too
  very really just only also else other another that this these those it its they them there here
  i me my mine we us our you your is are am was were be been do does did have has had got can could
  will would shall should must might what whats which who whom whose when where why how many much
  any anything anyone anybody all every each everything everyone something someone somewhere
  anywhere nothing nobody some no not none most more less least few enough both same such whole
  far still yet already now currently right ever soon next first second third last one two three
  four five six ten half long short big small large high low early good bad better worse longer
  longest shortest bigger biggest largest smallest highest lowest earliest main top key
  give show tell get take make put go going come look see say said let know think want need seem
  happen keep use read hear thing stuff bit lot way part please like time day week month year
  today tonight tomorrow yesterday morning afternoon evening weekend quarter monday tuesday
  wednesday thursday friday saturday sunday january february march april may june july august
  september october november december doing being using taken gone went came since until through
  que cual quien cuando el la los las de del en es por para o os da e quem qual quel quelle qui le
  les du des est der die das ist sind von fur wer welche`);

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
