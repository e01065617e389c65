// npm run faults [-- runs [first seed]]
import { availableParallelism } from 'node:os';
import { launchChromium } from '../support/chromium';
import { FaultPage } from './fault-run';

/** A run spends most of its time waiting out a stall or a retry. */
const PAGES = Math.min(4 * availableParallelism(), 24);

const [runs = 3000, firstSeed = 0] = process.argv.slice(2).map(Number);
const seeds = Array.from({ length: runs }, (_, index) => firstSeed + index);
const statuses: Record<string, number> = {};
let accepted = 0;
let failed = 0;

const browser = await launchChromium();
async function work() {
  const page = new FaultPage(browser);
  for (let seed = seeds.shift(); seed !== undefined; seed = seeds.shift()) {
    try {
      const outcome = await page.run(seed);
      statuses[outcome.status] = (statuses[outcome.status] ?? 0) + 1;
      accepted += Number(outcome.accepted);
    } catch (error) {
      failed++;
      console.log(`Seed ${seed}: ${(error as Error).message}`);
    }
    if (seed % 100 === 99) console.log(`${runs - seeds.length} of ${runs} started`);
  }
}
await Promise.all(Array.from({ length: Math.min(PAGES, runs) }, work));
await browser.close();

console.table(statuses);
console.log(`${accepted} results were accepted and undone.`);
console.log(`${runs - failed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
