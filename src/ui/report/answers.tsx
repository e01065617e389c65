import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { sumOf } from '../../common/numbers';
import type { StepAnswer } from '../../research/answers';
import { answersOf } from '../../research/answers';
import type { Run } from '../../research/run';
import { Disclosure } from '../kit';
import { Prose } from '../run/prose';
import { suggestionsPage } from '../run/safe-html';

const SUGGESTION_HEIGHT = 54;
const MOST_SUGGESTIONS_IN_VIEW = 3;

/** Google's terms ask for these beside a grounded answer. The frame runs no script. */
function SearchSuggestions({ answers }: { answers: readonly StepAnswer[] }): VNode | null {
  const fragments = [...new Set(answers.flatMap(({ answer }) => answer.searchSuggestions || []))];
  const page = useMemo(() => suggestionsPage(fragments), [fragments.join()]);
  if (fragments.length === 0) return null;
  return (
    <iframe
      class="search-suggestions"
      title="Google Search Suggestions"
      sandbox="allow-popups allow-popups-to-escape-sandbox"
      srcdoc={page}
      height={SUGGESTION_HEIGHT * Math.min(fragments.length, MOST_SUGGESTIONS_IN_VIEW)}
    />
  );
}

function Original({ answer, screened }: StepAnswer): VNode {
  return (
    <div class="original-answer">
      <Prose text={answer.text} sources={answer.sources} />
      {screened && (
        <p class="fine-print">Blocked sources are left out here. The trace has the whole answer.</p>
      )}
    </div>
  );
}

/** The provider's own prose, one click away. It is open when it is all that there is to show. */
export function Answers({ run }: { run: Run }): VNode | null {
  const finishedCalls = sumOf(run.steps, (step) => step.calls.length);
  const answers = useMemo(() => answersOf(run), [run.id, run.state, finishedCalls]);
  const [first, second] = answers;
  if (!first) return null;
  const { status, summary, sections = [] } = run.report ?? {};
  const isAllThereIs = status === 'partial' && !summary && sections.length === 0;
  return (
    <>
      <SearchSuggestions answers={answers} />
      <Disclosure summary={`Original answer${second ? 's' : ''}`} defaultOpen={isAllThereIs}>
        {second ? (
          answers.map((one, index) => (
            <Disclosure key={index} summary={one.title}>
              <Original {...one} />
            </Disclosure>
          ))
        ) : (
          <Original {...first} />
        )}
      </Disclosure>
    </>
  );
}
