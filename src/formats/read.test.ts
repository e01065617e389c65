import { randomBytes } from 'node:crypto';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import {
  fixture,
  open,
  openFixture,
  save,
  saveText,
  shape,
  totalOf,
} from '../../test/support/plan-files';
import { nodeNamed } from '../../test/support/plans';
import { DEFAULT_PROJECT, rootOf } from '../tree/tree';
import { FileError, LIMITS } from './plan-file';
import { readPastedText, readPlanFile } from './read';

const opml = (body, head = '') => `${head}<opml version="2.0"><body>${body}</body></opml>`;

describe('outlines', () => {
  it("reads OPML's notes, ticks and columns, and writes its other attributes back", async () => {
    const body =
      '<outline text = "&lt;b>A&lt;/b>" _note="x&#10;y" _complete="true" Größe="L" created="Mon"/>';
    const { tree } = await open('a.opml', opml(body));
    expect(nodeNamed(tree, 'A')).toMatchObject({
      notes: 'x\ny',
      fields: { pmStatus: 'Done', größe: 'L' },
    });
    expect(await saveText(tree, 'opml')).toContain(' created="Mon"');
  });

  it('expands no entity that a file defines', async () => {
    const head = '<!DOCTYPE opml [<!ENTITY a "aaaa"><!ENTITY big "&a;&a;">]>';
    expect(shape((await open('a.opml', opml('<outline text="&big;"/>', head))).tree)).toEqual([
      '&big;',
    ]);
  });

  it("reads FreeMind's rich text, notes and attributes", async () => {
    const { tree } = await openFixture('map.mm');
    expect([rootOf(tree).name, ...shape(tree)]).toEqual(['Move', 'Pack boxes', '.Tape 📦']);
    expect(nodeNamed(tree, 'Pack boxes')).toMatchObject({
      notes: 'One & two\nThree',
      fields: { pmStatus: 'Done' },
    });
    expect(totalOf(tree)).toBe('€40');
  });

  it("makes a paragraph its heading's description, and keeps the order", async () => {
    const text =
      '# Plan\n\nWhy we build.\n\n- [x] **A**[^1]\n  - B\n\n## Later\n\n1. [C](https://c.example/)\n\n```\n# code\n```\n\n[^1]: Report, https://a.example/r\n';
    const { tree } = await open('a.md', text);
    expect(rootOf(tree)).toMatchObject({ name: 'Plan', description: 'Why we build.' });
    expect(shape(tree)).toEqual(['A', '.B', 'Later', '.C']);
    expect(nodeNamed(tree, 'A')).toMatchObject({
      fields: { pmStatus: 'Done' },
      sources: [{ title: 'Report', url: 'https://a.example/r' }],
    });
    expect(nodeNamed(tree, 'C').sources).toMatchObject([{ url: 'https://c.example/' }]);
    expect(nodeNamed(tree, 'Later').description).toBe('```\n# code\n```');
  });

  const xml = opml('<outline text="Café €5"/>');
  it.each([
    ['UTF-16 with a mark', Buffer.from(`\ufeff${xml}`, 'utf16le')],
    ['big-endian UTF-16 without', Buffer.from(xml, 'utf16le').swap16()],
    ['Windows-1252', Buffer.from(xml.replace('€', '\x80'), 'latin1')],
    [
      'a declared encoding',
      Buffer.from(
        `<?xml version="1.0" encoding="ISO-8859-15"?>${xml.replace('€', '\xa4')}`,
        'latin1',
      ),
    ],
    ['Mac Roman', Buffer.from(xml.replace('é', '\x8e').replace('€', '\xdb'), 'latin1')],
  ])('reads %s, whatever the file is named', async (_, bytes) => {
    expect(shape((await open('export.txt', bytes)).tree)).toEqual(['Café €5']);
  });
});

describe('pasted text', () => {
  it.each([
    ['A\r\n\tB\r\nC', ['A', '.B', 'C'], ''],
    ['A\n  • B\nSalt, pepper', ['A', '.B', 'Salt, pepper'], ''],
    ['# A\n- 2*3*4', ['A', '.2*3*4'], ''],
    ['1. A\n1.1 B\n2. C', ['A', '.B', 'C'], ''],
    ['Crane\t900\nFence\t100', ['Crane', 'Fence'], '$1,000'],
    ['Item\tCost\nCrane\t€900', ['Crane'], '€900'],
    ['Crane\tMobile\nFence\tSteel', ['Crane', 'Fence'], ''],
    [' \n', [], ''],
  ])('reads %j', async (text, names, total) => {
    const { tree } = await readPastedText(text, DEFAULT_PROJECT);
    expect([shape(tree), totalOf(tree)]).toEqual([names, total]);
  });
});

describe('bad files', () => {
  const tooDeep = LIMITS.levels + 2;
  it.each([
    ['a.csv', ' \n', /empty/],
    ['a.csv', 'Name,Cost\n', /no rows/],
    ['a.csv', 'Name,Cost\n"A,1\nB,2', /quotation mark in row 2/],
    ['a.json', '{"name": "A", "children": [', /cut short/],
    ['a.opml', '<opml><body><outline text="A">', /cut short/],
    ['a.opml', 'hello', /not OPML/],
    ['a.xml', '<html><body>', /not a plan/],
    ['a.txt', '%PDF-1.7', /PDF/],
    ['a.csv', Uint8Array.from({ length: 256 }, (_, index) => index), /binary/],
    ['a.xlsx', 'PK\x03\x04 and no more', /damaged/],
    ['a.zip', zipSync({ 'a.txt': new Uint8Array(1) }), /not a plan/],
    ['deep.opml', opml('<outline text="a">'.repeat(tooDeep)), /too deeply/],
    ['deep.json', '{"name":"a","children":['.repeat(tooDeep) + ']}'.repeat(tooDeep), /too deeply/],
    [
      'wide.json',
      `{"name":"a","children":[${'{"name":""},'.repeat(LIMITS.nodes + 1)}{}]}`,
      /too large/,
    ],
  ])('refuses %s with the cause (%#)', async (name, content, cause) => {
    await expect(open(name, content)).rejects.toThrow(cause);
  });

  it('refuses by size before it reads or unpacks', async () => {
    await expect(readPlanFile({ name: 'a.json', size: 2 ** 30 })).rejects.toThrow(/1,024 MB/);
    const archive = Buffer.from(
      zipSync({ 'tree.json': new Uint8Array(0), padding: randomBytes(2 ** 21) }),
    );
    archive.writeUInt32LE(2 ** 30, archive.lastIndexOf('PK\x01\x02') + 24);
    await expect(open('a.treelisty', archive)).rejects.toThrow(/1,024 MB unpacked/);
  });

  it('gives a plan or a clear error for any damage', async () => {
    const { tree } = await openFixture('version-1.json');
    const samples = [
      ['a.mm', fixture('map.mm')],
      ['a.csv', fixture('budget.csv')],
    ];
    for (const format of ['json', 'opml', 'markdown', 'csv', 'xlsx']) {
      samples.push([`a.${format}`, await save(tree, format)]);
    }
    const edits = fc.array(
      fc.tuple(fc.nat(), fc.constantFrom(...Buffer.from('\0\n "\',-.0<>[]{}&\\a'))),
      { maxLength: 4 },
    );
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...samples), edits, async ([name, sample], changes) => {
        const bytes = Uint8Array.from(sample);
        for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
        const result = await open(name, bytes).catch((error) => error);
        if (result instanceof Error) expect(result).toBeInstanceOf(FileError);
        else expect(shape(result.tree)).toHaveLength(result.tree.size - 1);
      }),
      { numRuns: 500 },
    );
  });
});
