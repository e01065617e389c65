import { priceComps } from '../workflows/listing/pricing';
import { detectResearchIntent, say } from './assistant/say';
import { canvasScripting } from './canvas/scripting';
import { editorScripting } from './editing/scripting';
import { fileScripting } from './files/scripting';
import { researchScripting } from './runs/result';

/** Each area of the app gives its own calls. */
const calls = {
  ...editorScripting,
  ...canvasScripting,
  ...fileScripting,
  ...researchScripting,
  say,
  detectResearchIntent,
  priceComps,
};

export type Treebeard = typeof calls & {
  /** The last project is restored and drawn. */
  readonly ready: Promise<void>;
};

declare global {
  interface Window {
    treebeard: Treebeard;
  }
}

export function installScripting(starting: Promise<void>): void {
  let isReady = false;
  const ready = starting.then(() => {
    isReady = true;
  });
  /** Too early, a call would meet the blank plan that stands in for the stored one. */
  function patient<Given extends unknown[], Result>(
    call: (...given: Given) => Promise<Result>,
  ): typeof call {
    return (...given) => (isReady ? call(...given) : ready.then(() => call(...given)));
  }
  window.treebeard = {
    ...calls,
    ready,
    exportAs: patient(calls.exportAs),
    say: patient(calls.say),
    initiateResearch: patient(calls.initiateResearch),
  };
}
