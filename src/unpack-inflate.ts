// Bundled apart from unpack.ts, so that it runs on first use. Only the build imports it.
export { inflateSync } from 'fflate';
