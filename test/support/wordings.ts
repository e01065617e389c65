import { FEATURES } from '../../src/main';

/** What the features teach the assistant, for a test's route context. */
export const WORDINGS = {
  views: FEATURES.flatMap(({ view }) => view ?? []),
  workflows: FEATURES.flatMap(({ workflow }) => workflow ?? []),
};
