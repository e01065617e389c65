// Fits the weights in src/merge/match/records.ts, and scores each set with weights that never saw it.
// Run: node scripts/run-typescript.mjs bench/fit-duplicates.ts
import { align } from '../src/merge/match/align';
import { profileOf } from '../src/merge/match/profile';
import { type Evidence, evidenceFor, isRuledOut, WEIGHTS } from '../src/merge/match/records';
import { areRecords, SAME, similarity } from '../src/merge/match/similarity';
import { dirtied, f1, type LabelledPair, mean, readSets } from './duplicate-sets';

interface Example {
  evidence: number[];
  same: boolean;
  weight: number;
}

const KINDS = Object.keys(WEIGHTS) as (keyof Evidence)[];
/** F1 is best where a missed duplicate costs more than a wrong one. */
const WEIGHT_OF_SAME = 1.7;
const WEIGHT_OF_DIRTY = 0.4;
const RIDGE = 1;
const ROUNDS = 400;

function examplesOf(pairs: LabelledPair[], weight: number): Example[] {
  return pairs.flatMap(({ a, b, same }) => {
    const pair = align(profileOf(a), profileOf(b));
    const evidence = evidenceFor(pair);
    if (!areRecords(pair) || isRuledOut(pair, evidence)) return [];
    const values = KINDS.map((kind) => evidence[kind]);
    return [{ evidence: values, same, weight: weight * (same ? WEIGHT_OF_SAME : 1) }];
  });
}

/** Logistic regression from zero, by Newton steps on one weight at a time. */
function fitWeights(examples: Example[]): Evidence {
  const weights = KINDS.map(() => 0);
  const logOdds = new Float64Array(examples.length);
  for (let step = 0; step < ROUNDS * KINDS.length; step++) {
    const kind = step % KINDS.length;
    const ridge = KINDS[kind] === 'prior' ? 0 : RIDGE;
    let slope = -ridge * weights[kind];
    let curve = ridge;
    examples.forEach(({ evidence, same, weight }, at) => {
      if (evidence[kind] === 0) return;
      const chance = 1 / (1 + Math.exp(-logOdds[at]));
      slope += weight * evidence[kind] * (Number(same) - chance);
      curve += weight * evidence[kind] ** 2 * chance * (1 - chance);
    });
    const change = slope / curve;
    weights[kind] += change;
    examples.forEach(({ evidence }, at) => {
      logOdds[at] += change * evidence[kind];
    });
  }
  const rounded = KINDS.map((kind, at) => [kind, Number(weights[at].toFixed(1))]);
  return Object.fromEntries(rounded);
}

const sets = readSets().map(({ name, pairs }) => {
  // A small set counts for more by the pair, though not for as much as a large one in all.
  const weight = (200 / pairs.filter(({ same }) => same).length) ** 0.6;
  const dirty = examplesOf(dirtied(pairs), weight * WEIGHT_OF_DIRTY);
  return { name, pairs, examples: [...examplesOf(pairs, weight), ...dirty] };
});

console.log(fitWeights(sets.flatMap(({ examples }) => examples)));
const scores = sets.map((left) => {
  const weights = fitWeights(sets.flatMap((set) => (set === left ? [] : set.examples)));
  const score = f1(
    left.pairs,
    ({ a, b }) => similarity(profileOf(a), profileOf(b), weights) >= SAME,
  );
  console.log(`${left.name}, left out of the fit: F1 ${score.toFixed(1)}`);
  return score;
});
console.log(`Mean: F1 ${mean(scores).toFixed(1)}`);
