// @vitest-environment node
// Damaged input is read, or refused with a cause. EFFORT multiplies the cases; SEED changes them.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { runAtOnce } from '../src/common/steps';
import { readItems, selectLocally } from '../src/features/quote/items';
import { quoteTextOf } from '../src/features/quote/quote-text';
import { quoteWorkflow } from '../src/features/quote/workflow';
import { amountText, kindOf, readValue, valueText } from '../src/fields/values';
import { dependencyText, readDependencyList } from '../src/formats/dependency-text';
import { FileError } from '../src/formats/plan-file';
import { chance } from './faults/faults';
import { type Dice, mutated, mutatedFile, replaceOne } from './fuzz/mutate';
import { checkFinite, checkPlan, checkWords } from './fuzz/plan-checks';
import { GERMAN_QUOTE, KITCHEN_QUOTE, OVEN_EMAIL, REPLY_EMAIL } from './scenarios/quotes';
import { useApp } from './support/app';
import { generateBudget } from './support/budgets/generate';
import { openFitOut } from './support/fit-out';
import { open, openFixture, save, saveText } from './support/plan-files';
import { requestFor } from './support/runs';
import { describeShared, readShared } from './support/shared-data';
import { sharedPath } from './support/shared-path';

const EFFORT = Number(process.env.EFFORT ?? 1);
const FIRST_SEED = Number(process.env.SEED ?? 0);
const { openApp } = useApp();

/** Checks what each seed draws, and names every seed that fails. */
async function fuzz<Input>(
  cases: number,
  draw: (dice: Dice) => Input | Promise<Input>,
  check: (input: Input, dice: Dice) => unknown,
) {
  const faults: string[] = [];
  for (let seed = FIRST_SEED; seed < FIRST_SEED + cases * EFFORT; seed++) {
    const dice = chance(seed);
    const input = await draw(dice);
    try {
      await check(input, dice);
    } catch (error) {
      faults.push(`Seed ${seed}, ${JSON.stringify(input.name ?? input)}: ${error.message}`);
    }
  }
  expect(faults.slice(0, 10)).toEqual([]);
}

const AMOUNTS = ['$1,200', '€55–€90', '$70 ($55–$90)', '3 x $1,250', '=12*4+5', '80/90/120'];
const RATES = ['$62.50/m²', '£10 per user per month', '1.250,50 € excl. VAT', '(400)', '2.5k USD'];
const QUANTITIES = ['4', '340 m²', '2,400 sq ft', '12 months', '3 x 4.5 m', '2 dozen', '1½ t'];
const DURATIONS = ['6 weeks', '3–4 months', '2/3/8 days', '1 wk 2 d', '36 elapsed hours', 'P3D'];
const LINKS = ['1.1', '1.2SS+3d', '1.1FF-50%, 1.2', '1.1FS+2ed', 'Survey SS+1.5w', '1.1FS+4h'];
const DATES = ['2027-03-05', '5 March 2027', '13/04/2027', 'next Friday', 'in 3 weeks'];
const CHANCES = ['30%', '0.3', '1 in 5', 'about 2.5 per cent'];

const TYPED = {
  money: [...AMOUNTS, ...RATES],
  price: [...AMOUNTS, ...RATES],
  quantity: QUANTITIES,
  duration: DURATIONS,
  date: DATES,
  chance: CHANCES,
  number: ['1,250.5', '-3', '2k'],
};

it.each(Object.keys(TYPED))('reads a %s that reads back, or says why not', (type) =>
  fuzz(
    1000,
    (dice) => mutated(dice, dice.of(TYPED[type])),
    (text, dice) => {
      const options = { currency: 'USD', today: dice.of(['2027-01-04', undefined]) };
      const reading = readValue(text, { type }, options);
      checkWords(reading.problem ?? reading.guess ?? '', text);
      if ('problem' in reading || reading.value === '') return;
      const { value } = reading;
      checkFinite(value);
      checkWords(valueText(value), text);
      const exact = kindOf({ type }).fromExactText?.(valueText(value));
      assert.deepEqual(exact ?? readValue(valueText(value), { type }, options).value, value);
      if (!kindOf({ type }).record) return;
      const retyped = [valueText(value), amountText(value)].map(
        (written) => readValue(written, { type }, options).value,
      );
      expect(retyped).toContainEqual(value);
    },
  ),
);

it('reads links that read back, and names each part that it cannot read', () =>
  fuzz(
    1000,
    (dice) => mutated(dice, dice.of(LINKS)),
    (text) => {
      const find = (name) => (['1.1', '1.2', 'Survey'].includes(name) ? name : undefined);
      const { links, unread } = readDependencyList(text, find);
      checkFinite(links);
      if (/\w/.test(text)) assert.ok(links.length + unread.length > 0, 'It was dropped.');
      const written = links.map((link) => dependencyText(link.on, link)).join(', ');
      const again = readDependencyList(written, find).links;
      assert.equal(again.length, links.length, `${written} does not read back.`);
      for (const [at, { lagDays = 0, lagPercent = 0 }] of links.entries()) {
        expect(again[at].lagDays ?? 0).toBeCloseTo(lagDays, 4);
        expect(again[at].lagPercent ?? 0).toBeCloseTo(lagPercent, 4);
      }
    },
  ));

const FIELDS = Object.entries({
  Cost: [...TYPED.money, '10%'],
  'Unit price': TYPED.price,
  Quantity: QUANTITIES,
  Duration: DURATIONS,
  'Lead time': DURATIONS,
  'Depends on': LINKS,
  Likelihood: CHANCES,
  Due: DATES,
});

it('keeps a real total and real dates, whatever is typed', async () => {
  const { app } = await openApp('gemini');
  await openFitOut();
  const { setField, undo, outline } = window.treebeard;
  setField('Painting', 'Cost', '40 m² x $12');
  const before = outline();
  await fuzz(
    300,
    (dice) => {
      const [field, examples] = dice.of(FIELDS);
      return [field, mutated(dice, dice.of(examples))];
    },
    async ([field, text]) => {
      const project = app.project.peek();
      const revision = project.revision.peek();
      try {
        setField('Painting', field, text);
      } catch (error) {
        assert.equal(error.name, 'Error', error.stack);
        checkWords(error.message, text);
        return assert.deepEqual(outline(), before);
      }
      project.flush();
      await checkPlan(project.tree).finally(() => project.revision.peek() === revision || undo());
    },
  );
});

it('reads a quote’s lines in its own words', () =>
  fuzz(
    200,
    (dice) => mutated(dice, dice.of([KITCHEN_QUOTE, GERMAN_QUOTE, OVEN_EMAIL, REPLY_EMAIL]), 12),
    (text) => {
      const { input, refusal } = quoteWorkflow.prepare(requestFor(text));
      if (refusal) return checkWords(refusal, text);
      const quote = quoteTextOf(input.text, input.currency);
      const read = runAtOnce(readItems(quote, input, runAtOnce(selectLocally(quote))));
      checkFinite(read);
      checkWords(JSON.stringify(read), text);
    },
  ));

function fuzzFiles(cases: number, draw: (dice: Dice) => Promise<[string, Uint8Array]>) {
  const damaged = async (dice: Dice) => {
    const [name, bytes] = await draw(dice);
    return { name, bytes: mutatedFile(dice, name, new Uint8Array(bytes)) };
  };
  return fuzz(cases, damaged, async ({ name, bytes }) => {
    const text = new TextDecoder().decode(bytes);
    const plan = await open(name, bytes).catch((error) => {
      if (!(error instanceof FileError)) throw error;
      checkWords(error.message, text);
    });
    if (!plan) return;
    checkWords(plan.warnings.join(' '), text);
    await checkPlan(plan.tree);
  });
}

it('opens or refuses a damaged budget', () =>
  fuzzFiles(40, async (dice) => {
    const { file } = generateBudget(dice.below(10_000));
    return [file.name, await file.arrayBuffer()];
  }));

it.each(['csv', 'xlsx', 'mspdi'])('opens or refuses a damaged %s export', (format) =>
  fuzzFiles(40, async (dice) => {
    const { tree } = await openFixture(`version-2-${dice.of(['schedule', 'lines'])}.json`);
    return [`plan.${format === 'mspdi' ? 'xml' : format}`, await save(tree, format)];
  }),
);

const FIGURE = /(?<=[>\t,;])(?:PT)?\d[\d.HMST:-]*(?=[<\t,;\r\n])/g;

/** With one figure made illegible, the plan is the same, or the user is told. */
function fuzzOneFigure(cases: number, draw: (dice: Dice) => Promise<[string, string]>) {
  const damaged = async (dice: Dice) => {
    const [name, text] = await draw(dice);
    return { name, text, changed: replaceOne(dice, text, FIGURE, () => 'x?q') };
  };
  return fuzz(cases, damaged, async ({ name, text, changed }) => {
    const whole = await open(name, text);
    const plan = await open(name, changed).catch((error) => {
      if (!(error instanceof FileError)) throw error;
    });
    if (!plan || plan.warnings.some((warning) => !whole.warnings.includes(warning))) return;
    const at = changed.indexOf('x?q');
    const place = changed.slice(Math.max(0, at - 60), at + 30);
    const [now, then] = [await checkPlan(plan.tree), await checkPlan(whole.tree)];
    assert.deepEqual([now.total, now.finish], [then.total, then.finish], place);
  });
}

it.each(['csv', 'mspdi'])('loses no figure of a %s export in silence', (format) =>
  fuzzOneFigure(40, async (dice) => {
    const { tree } = await openFixture(`version-2-${dice.of(['schedule', 'lines'])}.json`);
    return [format === 'csv' ? 'plan.csv' : 'plan.xml', await saveText(tree, format)];
  }),
);

describeShared('a real schedule', 'schedules', () => {
  it('loses no figure in silence', () =>
    fuzzOneFigure(10, async (dice) => {
      const name = dice.of(['airport.xer', 'relations.xml', 'slack-and-constraints.xml']);
      return [name, readShared(`schedules/${name}`).toString()];
    }));
});

for (const folder of ['schedules', 'budgets']) {
  describeShared(`real ${folder}`, folder, () => {
    it('opens or refuses a damaged one', () => {
      const names = readdirSync(sharedPath(folder)).filter((name) => /\.(x..x?|csv)$/.test(name));
      return fuzzFiles(15, async (dice) => {
        const name = dice.of(names);
        return [name, readShared(`${folder}/${name}`)];
      });
    });
  });
}
