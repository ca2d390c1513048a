/** The iframe form: one widget, with the model from a link and settings from the query. */
import { browserLanguage, isLanguage, MESSAGES } from '../i18n/index.ts';
import { decodeLink, type LinkError } from '../publish/link.ts';
import { publishing } from '../publish/messages.ts';
import { attributesOf } from '../publish/snippets.ts';

/** The widget fills the frame, which cannot grow. */
const FILLING = 'margin: 0; --tessera-height: 100vh; --tessera-below: 0px; --tessera-share: 0.55';

async function show(): Promise<void> {
  const query = new URLSearchParams(location.search);
  const asked = query.get('lang')?.split('-')[0];
  const t = MESSAGES[isLanguage(asked) ? asked : browserLanguage()];
  document.documentElement.lang = t.locale;
  try {
    const snapshot = await decodeLink(location.hash);
    const widget = document.createElement('tessera-model');
    widget.style.cssText = FILLING;
    const settings = [...query].filter(([name]) => ['view', 'readonly', 'theme'].includes(name));
    for (const [name, value] of [...Object.entries(attributesOf(snapshot)), ...settings])
      widget.setAttribute(name, value);
    widget.append(Object.assign(document.createElement('pre'), { textContent: snapshot.source }));
    document.body.replaceChildren(widget);
  } catch (error) {
    const textContent = publishing(t).linkProblem[(error as LinkError).reason];
    document.body.replaceChildren(Object.assign(document.createElement('p'), { role: 'alert', textContent }));
  }
}

export function showFramed(): void {
  addEventListener('hashchange', show);
  void show();
}
