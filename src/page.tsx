// The styles follow the order of these imports, so a feature's may override the shared ones.
import './ui/styles/tokens.css';
import './ui/styles/base.css';
import './ui/kit';
import { render } from 'preact';
import { createApp } from './app/app';
import { scriptingOf } from './app/scripting';
import { restoreTheme } from './app/theme';
import { warmUp } from './app/warm-up';
import { FEATURES } from './main';
import { Shell } from './ui/shell/shell';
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
  warmUp(app);
}

restoreTheme();
Object.assign(window, { treebeard: scriptingOf(app, app.start().then(draw)) });
