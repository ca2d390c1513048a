/** widget.js, for a script tag. */
import { defineWidget } from './element.ts';
import { upgradeFences } from './fences.ts';
import { handover } from './handover.ts';

// A tag with type="module" is not the current script.
const script = (document.currentScript ?? document.querySelector('script[src*="widget.js"]')) as HTMLScriptElement;
const address = new URL(script.src);

function load(name: string): Promise<unknown> {
  const added = document.createElement('script');
  added.src = new URL(name, address).href;
  // Notes in another encoding would otherwise garble its Chinese.
  added.setAttribute('charset', 'utf-8');
  added.nonce = script.nonce;
  return new Promise((resolve, reject) => {
    added.onload = resolve;
    added.onerror = () => reject(new Error(`${added.src} did not load.`));
    document.head.append(added);
  });
}

handover.__tesseraLoadC = () => load('widget-c.js');
defineWidget(() => load('widget-app.js'), new URL('.', address).href);
if (address.searchParams.has('fences')) upgradeFences();
