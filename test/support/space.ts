import type { Page } from 'playwright-core';

interface GraphicsCounts {
  /** Draw calls so far. */
  draws: number;
  /** Contexts that are not lost. */
  contexts: number;
  /** Buffers, vertex arrays and programs that have not been deleted. */
  objects: number;
  /** The last colour that a canvas was cleared to, from 0 to 255. */
  background: number[];
}

declare global {
  var graphicsCounts: GraphicsCounts;
}

/** An init script that counts what the page does with WebGL. */
export function countGraphics(): void {
  const contexts = new Set<WeakRef<WebGL2RenderingContext>>();
  globalThis.graphicsCounts = {
    draws: 0,
    objects: 0,
    background: [],
    get contexts(): number {
      return [...contexts].filter((context) => context.deref()?.isContextLost() === false).length;
    },
  };
  const watch = (
    owner: object,
    name: string,
    note: (args: number[], result: unknown) => unknown,
  ): void => {
    const original = Reflect.get(owner, name);
    Reflect.set(owner, name, function (this: unknown, ...args: number[]): unknown {
      const result = original.apply(this, args);
      note(args, result);
      return result;
    });
  };
  const gl = WebGL2RenderingContext.prototype;
  watch(HTMLCanvasElement.prototype, 'getContext', (_, made) => {
    const isKnown = [...contexts].some((context) => context.deref() === made);
    if (made instanceof WebGL2RenderingContext && !isKnown) contexts.add(new WeakRef(made));
  });
  for (const kind of ['Arrays', 'Elements', 'ArraysInstanced', 'ElementsInstanced']) {
    watch(gl, `draw${kind}`, () => graphicsCounts.draws++);
  }
  for (const kind of ['Buffer', 'VertexArray', 'Program']) {
    watch(gl, `create${kind}`, () => graphicsCounts.objects++);
    watch(gl, `delete${kind}`, () => graphicsCounts.objects--);
  }
  watch(gl, 'clearColor', (color) => {
    graphicsCounts.background = color.slice(0, 3).map((part) => Math.round(part * 255));
  });
}

export const graphics = (page: Page): Promise<GraphicsCounts> =>
  page.evaluate(() => ({ ...graphicsCounts }));

/** Switches to the 3D view and waits for its first drawing. */
export async function showSpace(page: Page): Promise<void> {
  await page.getByRole('radio', { name: '3D' }).click();
  await page.locator('.space-label').first().waitFor();
}
