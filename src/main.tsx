import './ui/styles/tokens.css';
import './ui/styles/base.css';
import { render } from 'preact';
import { installScripting } from './app/scripting';
import { start } from './app/start';
import { warmUp } from './app/warm-up';
import { Shell } from './ui/shell/shell';
import { warmUpLibraries } from './unpack';

function draw(): void {
  const container = document.getElementById('app');
  if (!container) throw new Error('index.html has no element with the id "app".');
  container.replaceChildren();
  render(<Shell />, container);
  warmUp(warmUpLibraries());
}

installScripting(start().then(draw));
