import type { Machine } from '../state/machine.ts';
import type { Session } from '../state/session.ts';
import { CHOICES_PER_PAGE } from '../state/trace.ts';

const STEPPING: Record<string, (machine: Machine, session: Session) => unknown> = {
  ArrowLeft: ({ stepper }) => stepper.step(-1),
  ArrowRight: ({ stepper }) => stepper.step(1),
  'Shift+ArrowLeft': ({ stepper }) => stepper.stepLine(-1),
  'Shift+ArrowRight': ({ stepper }) => stepper.stepLine(1),
  Home: ({ stepper }) => stepper.toEnd(-1),
  End: ({ stepper }) => stepper.toEnd(1),
  '[': ({ stepper }, session) => stepper.continue(-1, session),
  ']': ({ stepper }, session) => stepper.continue(1, session),
};
for (let index = 0; index < CHOICES_PER_PAGE; index++) STEPPING[index + 1] = ({ stepper }) => stepper.chooseAt(index);

function isTyping(event: KeyboardEvent): boolean {
  const [target] = event.composedPath();
  if (target instanceof HTMLInputElement) return target.type !== 'range' && target.type !== 'checkbox';
  return target instanceof HTMLElement && (target.role === 'textbox' || target.matches('textarea, select'));
}

/** Carries out the shortcut that a key stands for, and says whether there was one. */
export function runShortcut(event: KeyboardEvent, session: Session): boolean {
  const { machine } = session;
  const { key } = event;
  if (event.defaultPrevented || event.altKey || event.isComposing) return false;
  if (event.ctrlKey || event.metaKey) {
    if (key === 'Enter') void (event.shiftKey ? session.run() : session.check());
    return key === 'Enter';
  }
  if (key === 'Escape' && session.working) {
    session.stop();
    return true;
  }
  if (!machine || isTyping(event)) return false;

  const move = STEPPING[event.shiftKey && key.startsWith('Arrow') ? `Shift+${key}` : key];
  if (move) {
    machine.stepper.pause();
    move(machine, session);
  } else if (key === 'p') {
    machine.stepper.toggle();
  } else {
    return false;
  }
  return true;
}
