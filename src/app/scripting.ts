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

export function installScripting(ready: Promise<void>): void {
  window.treebeard = { ...calls, ready };
}
