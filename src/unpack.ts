/** Inflates and runs a module that the build packed into the page. See scripts/packed-modules.mjs. */
export async function unpack(id: string): Promise<unknown> {
  const binary = atob(document.getElementById(id)?.textContent ?? '');
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'));

  // The page's policy lists this script's hash, so it runs without `eval`.
  const script: HTMLScriptElement & { exports?: unknown } = document.createElement('script');
  script.textContent = await new Response(inflated).text();
  document.head.append(script);
  script.remove();
  if (!script.exports) throw new Error('A part of this page could not be loaded. Reload it.');
  return script.exports;
}
