import type { Found } from '../context';
import { isInterruption } from '../problems';
import type { Report } from '../report';
import { NOTHING_FOUND_REPLY } from './prompts';

export type Verdict = Pick<Report, 'status' | 'message'>;

export const NOTHING_FOUND: Verdict = {
  status: 'empty',
  message: "I couldn't find relevant information. Try rephrasing or being more specific.",
};

const LONGEST_APOLOGY = 400;
const APOLOGY =
  /\b(could ?n[o'’]t|cannot|can['’]t|unable to|did ?n[o'’]t|not able to) (find|locate)\b|\bno (relevant )?(information|results)\b/i;

function saysNothingFound({ answer }: Found): boolean {
  const text = answer.text.trim();
  if (text === '' || text === NOTHING_FOUND_REPLY) return true;
  return answer.sources.length === 0 && text.length < LONGEST_APOLOGY && APOLOGY.test(text);
}

/** What a search or a visit came to, in the words that users are told. */
export function verdictOf(found: Found): Verdict {
  const { problem, answer, blockedClaims } = found;
  if (problem) {
    const isPartial = isInterruption(problem) || (problem.kind !== 'blocked' && answer.text !== '');
    if (!isPartial) return { status: 'failed', message: problem.message };
    const arrived = answer.text
      ? 'This is the part that arrived.'
      : 'No whole sentence had arrived.';
    return { status: 'partial', message: `${problem.message} ${arrived}` };
  }
  if (blockedClaims > 0 && answer.sources.length === 0) {
    return {
      status: 'empty',
      message: 'Everything that was found rests on sources that are blocked.',
    };
  }
  if (saysNothingFound(found)) return NOTHING_FOUND;
  if (answer.sources.length > 0) return { status: 'complete' };
  const cause = answer.searched
    ? 'A search ran, but the answer cites no sources'
    : 'The model answered without searching the web';
  return {
    status: 'unsourced',
    message: `${cause}, so it is unsourced. Check it before you rely on it.`,
  };
}

/** The search failed or was cut short. */
export const hasStopped = ({ status }: Verdict): boolean =>
  status === 'failed' || status === 'partial';

/** What many searches came to. One that failed leaves the others standing, as a partial result. */
export function overallVerdict(verdicts: readonly Verdict[], cancelled: boolean): Verdict {
  const stopped = verdicts.filter(hasStopped);
  const finished = `${verdicts.length - stopped.length} of ${verdicts.length} searches finished.`;
  if (cancelled) return { status: 'partial', message: `Cancelled. ${finished}` };
  const [first] = stopped;
  if (first && verdicts.every(({ status }) => status === 'failed')) {
    return { status: 'failed', message: first.message };
  }
  if (first) return { status: 'partial', message: `${finished} Retry sends only the others.` };
  if (verdicts.some(({ status }) => status === 'complete')) return { status: 'complete' };
  const unsourced = verdicts.find(({ status }) => status === 'unsourced');
  return unsourced ? { status: 'unsourced', message: unsourced.message } : NOTHING_FOUND;
}
