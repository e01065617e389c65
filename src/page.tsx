// The styles follow the order of these imports, so a feature's may override the shared ones.
import './ui/styles/tokens.css';
import './ui/styles/base.css';
import './ui/kit';
import { render } from 'preact';
import { createApp } from './app/app';
import { scriptingOf } from './app/scripting';
import { restoreTheme } from './app/theme';
import { FEATURES } from './main';
import { holdDrawingAfterLargePatches } from './ui/hold-drawing';
import { Shell } from './ui/shell/shell';
import { warmUp } from './ui/shell/warm-up';
import { AppContext } from './ui/use-app';

const app = createApp(FEATURES);

function draw(): void {
  const container = document.getElementById('app');
  if (!container) throw new Error('index.html has no element with the id "app".');
  container.replaceChildren();
  render(
    <AppContext.Provider value={app}>
      <Shell />
    </AppContext.Provider>,
    container,
  );
  holdDrawingAfterLargePatches(app);
  warmUp(app);
}

// The packed parts follow this script, so that the store opens while they are being parsed.
const parsed = new Promise((resolve) => addEventListener('DOMContentLoaded', resolve));
restoreTheme();
Object.assign(window, {
  treebeard: scriptingOf(app, Promise.all([app.start(), parsed]).then(draw)),
});
