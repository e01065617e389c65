import { execFileSync } from 'node:child_process';
import { findChromium } from './chromium';

export default function buildPage() {
  findChromium();
  execFileSync(process.execPath, ['build.mjs'], { stdio: 'inherit' });
}
