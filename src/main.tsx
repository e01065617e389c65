import type { Feature } from './app/feature';
import { baselines } from './features/baselines';
import { brand } from './features/brand';
import { canvas } from './features/canvas';
import { column } from './features/column';
import { compare } from './features/compare';
import { copies } from './features/copies';
import { deep } from './features/deep';
import { draft } from './features/draft';
import { enrich } from './features/enrich';
import { evaluation } from './features/evaluation';
import { forecast } from './features/forecast';
import { listing } from './features/listing';
import { outline } from './features/outline';
import { pack } from './features/pack';
import { papers } from './features/papers';
import { pricing } from './features/pricing';
import { quote } from './features/quote';
import { refresh } from './features/refresh';
import { shopping } from './features/shopping';
import { space } from './features/space';
import { table } from './features/table';
import { timeline } from './features/timeline';
import { topic } from './features/topic';

/** In the order of the views' tabs, the palette and the settings. */
export const FEATURES: readonly Feature[] = [
  outline,
  table,
  timeline,
  canvas,
  space,
  compare,
  forecast,
  baselines,
  pack,
  draft,
  topic,
  enrich,
  deep,
  papers,
  column,
  pricing,
  quote,
  refresh,
  brand,
  shopping,
  listing,
  evaluation,
  copies,
];
