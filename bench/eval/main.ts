// npm run eval [-- --quick] [--repeats N] [--model provider:name]...
import { parseArgs } from 'node:util';
import * as v from 'valibot';
import { CASES, QUICK_CASES } from '../../src/features/brand/suite/cases';
import { REPEATS } from '../../src/features/brand/suite/consistency';
import { type ModelResult, sideBySide } from '../../src/features/brand/suite/scores';
import { type ModelChoice, runSuite, searchesFor } from '../../src/features/brand/suite/suite';
import type { VendorId } from '../../src/providers/catalogue';
import { VENDORS, vendorOf } from '../../src/providers/catalogue';
import { DEFAULT_PRICES } from '../../src/providers/prices';
import { formatMeasure } from '../../src/research/measure';
import { researchSettingsSchema } from '../../src/research/settings';
import { today } from '../../src/text/calendar';
import { STAND_IN_KEY, startStandIn } from '../../test/stand-in';
import { playCases } from './play-cases';

const USAGE =
  'Usage: npm run eval -- [--quick] [--repeats N] [--model gemini|chatgpt|claude:name]...';
const VENDOR_IDS = VENDORS.map(({ id }) => id);

function fail(message: string): never {
  console.error(`${message}\n${USAGE}`);
  process.exit(2);
}

function readOptions(): { quick: boolean; repeats: string; model: string[] } {
  try {
    return parseArgs({
      options: {
        quick: { type: 'boolean', default: false },
        repeats: { type: 'string', default: String(REPEATS) },
        model: { type: 'string', multiple: true, default: [] },
      },
    }).values;
  } catch (error) {
    return fail((error as Error).message);
  }
}

function modelsFor(named: readonly string[], vendors: readonly VendorId[]): ModelChoice[] {
  if (named.length === 0)
    return vendors.map((provider) => ({
      provider,
      model: vendorOf(provider).account.defaultModels.search,
    }));
  return named.map((choice) => {
    const provider = vendors.find((vendor) => choice.startsWith(`${vendor}:`));
    const model = choice.slice(choice.indexOf(':') + 1);
    return provider && model
      ? { provider, model }
      : fail(`"${choice}" is not provider:name with a key.`);
  });
}

function print(results: readonly ModelResult[]): void {
  const rows = sideBySide(results).map(({ label, unit, values }) => [
    label,
    Object.fromEntries(
      results.map(({ model }, at) => [model, formatMeasure(values[at] ?? null, unit)]),
    ),
  ]);
  console.table(Object.fromEntries(rows));
  for (const { model, cases, problem } of results) {
    if (problem) console.log(`${model} was stopped: ${problem}`);
    for (const { id, misses } of cases)
      for (const miss of misses) console.log(`${model}, ${id}: ${miss}`);
  }
}

const options = readOptions();
const repeats = Number(options.repeats);
if (!Number.isInteger(repeats) || repeats < 1) fail('--repeats takes a whole number from 1.');

const { GEMINI_API_KEY = '', OPENAI_API_KEY = '', ANTHROPIC_API_KEY = '' } = process.env;
const ownKeys = { gemini: GEMINI_API_KEY, openai: OPENAI_API_KEY, anthropic: ANTHROPIC_API_KEY };
const keyed = VENDOR_IDS.filter((vendor) => ownKeys[vendorOf(vendor).account.id].trim());
const plan = {
  cases: options.quick ? QUICK_CASES : CASES,
  models: modelsFor(options.model, keyed.length > 0 ? keyed : VENDOR_IDS),
  repeats,
};

const standIn = keyed.length > 0 ? null : await startStandIn();
standIn?.respond(playCases);
const standInKeys = { gemini: STAND_IN_KEY, openai: STAND_IN_KEY, anthropic: STAND_IN_KEY };
const settings = v.parse(
  researchSettingsSchema,
  standIn ? { keys: standInKeys, baseUrls: standIn.baseUrls } : { keys: ownKeys },
);

const { least, most } = searchesFor(plan);
const payer = standIn
  ? 'to a loopback server'
  : 'on your keys. Ctrl+C stops and prints the results so far';
console.log(
  `${plan.cases.length} cases, ${repeats} runs each: ${least} to ${most} searches, ${payer}.`,
);

const stop = new AbortController();
process.once('SIGINT', () => stop.abort());
const results = await runSuite(plan, {
  environment: { settings },
  prices: DEFAULT_PRICES,
  today: today(),
  signal: stop.signal,
  onProgress() {
    process.stdout.write('.');
    standIn?.requests.splice(0);
  },
});
await standIn?.close();

console.log();
print(results);
if (standIn) {
  console.log(
    'No key was in the environment, so the answers were scripted: this measured the pipeline, not a model.',
  );
}
const isClean = results.every(
  ({ cases, problem }) => !problem && cases.every(({ misses }) => misses.length === 0),
);
process.exitCode = isClean && !stop.signal.aborted ? 0 : 1;
