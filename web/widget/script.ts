/** widget.js, for a script tag. */
import { defineWidget } from './element.ts';
import { upgradeFences } from './fences.ts';

// A tag with type="module" is not the current script.
const script = (document.currentScript ?? document.querySelector('script[src*="widget.js"]')) as HTMLScriptElement;
const address = new URL(script.src);

function loadApp(): Promise<unknown> {
  const app = document.createElement('script');
  app.src = new URL('widget-app.js', address).href;
  // Notes in another encoding would otherwise garble its Chinese.
  app.setAttribute('charset', 'utf-8');
  app.nonce = script.nonce;
  return new Promise((resolve, reject) => {
    app.onload = resolve;
    app.onerror = () => reject(new Error(`${app.src} did not load.`));
    document.head.append(app);
  });
}

defineWidget(loadApp, new URL('.', address).href);
if (address.searchParams.has('fences')) upgradeFences();
