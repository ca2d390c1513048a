import { Playground } from '../components/playground.ts';
import type { EngineHost } from '../engine/host.ts';
import { Session } from '../state/session.ts';
import { Header } from './header.ts';
import { Library } from './library.ts';
import { prefer, readPreferences } from './preferences.ts';

export interface Page {
  session: Session;
  library: Library;
  header: Header;
  playground: Playground;
}

/** Files dropped anywhere are opened. Capturing keeps the editor from pasting them in. */
function acceptDrops(library: Library): void {
  const onFiles = (type: 'dragover' | 'drop') =>
    addEventListener(
      type,
      (event) => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        event.stopPropagation();
        const files = [...event.dataTransfer.files];
        if (type === 'drop' && files.length > 0) void library.openFiles(files);
      },
      { capture: true },
    );
  onFiles('dragover');
  onFiles('drop');
}

/** Fills the document with a playground. The caller opens a model through the library. */
export function mountPage(host: EngineHost): Page {
  const session = new Session(host, readPreferences());
  const library = new Library(session);
  const header = Object.assign(new Header(), { session, library, slot: 'header' });
  const playground = Object.assign(new Playground(), { session });
  playground.append(header);
  (document.querySelector('main') ?? document.body).replaceChildren(playground);
  void playground.updateComplete.then(() => playground.focus());

  const root = document.documentElement;
  session.addEventListener('change', () => {
    const { t, theme } = session;
    root.style.colorScheme = theme === 'auto' ? '' : theme;
    if (root.lang === t.locale) return;
    root.lang = t.locale;
    document.title = `Tessera: ${t.tagline}`;
  });
  session.addEventListener('tune', () =>
    prefer(session, { limits: session.limits, checkAsYouType: session.checkAsYouType }),
  );
  acceptDrops(library);
  addEventListener('keydown', (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.key !== 's') return;
    event.preventDefault();
    library.saveFile();
  });
  return { session, library, header, playground };
}
