import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { errorTextOf, withStandardError } from '../engine/standard-error.ts';
import type { FrameView, StateView, TaskView, ThreadView, Variable } from '../engine/types.ts';
import { assignments, briefly, pendingWriteText, threadName } from '../i18n/text.ts';
import type { Place } from '../state/stepper.ts';
import type { Moment } from '../state/trace.ts';
import { threadClass } from '../styles/palette.ts';
import { SessionElement } from './session-element.ts';

/** A deep recursion shows its innermost frames, and a long console its end. */
const MOST_FRAMES = 12;
const MOST_CONSOLE = 20_000;

/** The current state: threads by process, memory, console, disk and files, with what the last step changed. */
@customElement('tessera-inspector')
export class Inspector extends SessionElement {
  static override styles = [
    SessionElement.styles,
    css`
      :host, section { display: grid; grid-template-columns: minmax(0, 1fr); gap: 6px; }
      :host { gap: 14px; }
      h3 { margin-top: 6px; }
      .card {
        padding: 6px 10px;
        border: 1px solid var(--line);
        border-radius: 7px;
        font: 12.5px/1.65 var(--mono);
        overflow-wrap: anywhere;
      }
      .card.running { border-color: var(--thread); }
      .task { margin-inline-start: 14px; }
      .finished { padding: 0 11px; font-size: 12.5px; }
      .blocked { color: var(--warn); font-family: var(--sans); }
      .kernel { border-style: dotted; }
      .caller { margin-top: 4px; padding-top: 4px; border-top: 1px dashed var(--line); }
      .value {
        display: block;
        width: calc(100% + 8px);
        min-height: 24px;
        margin: 0 -4px;
        padding: 0 4px;
        border: none;
        border-radius: 4px;
        text-align: start;
        white-space: pre-wrap;
      }
      mark { padding: 0 3px; border-radius: 4px; background: var(--highlight); color: var(--text); }
      del { color: var(--muted); }
      .variable { display: flex; align-items: start; }
      .variable .value { flex: 1; min-width: 0; }
      .unfold { flex: none; width: 24px; min-height: 24px; margin-right: -6px; padding: 0; border: none; background: none; color: var(--muted); }
      .fields { margin-left: 4px; padding-left: 8px; border-left: 1px solid var(--line-strong); }
      .field { flex: 1; min-width: 0; min-height: 24px; white-space: pre-wrap; }
      .console {
        display: flex;
        flex-direction: column-reverse;
        max-height: 160px;
        padding: 8px 10px;
        overflow-y: auto;
        border-radius: 7px;
        background: light-dark(#0f172a, #060a12);
        color: #e6ebf4;
      }
      .console pre { min-height: 38px; flex: none; white-space: pre-wrap; overflow-wrap: anywhere; }
      .console mark { padding: 0; background: #fde68a; color: #0f172a; }
      .stderr { color: #fda4af; font-style: italic; }
      .console .muted { color: #9eabc0; }
      .buffered { border-style: dashed; border-color: var(--line-strong); }
      /* What threads share comes first, since there may be room for little else. */
      :host([compact]) { gap: 4px; }
      :host([compact]) section { display: contents; }
      :host([compact]) :is(h2, h3, .console:has(.muted)) { display: none; }
      :host([compact]) .card { padding: 2px 8px; font-size: 12px; }
      :host([compact]) .value { min-height: 20px; }
      :host([compact]) :is(.heap, .global) { position: relative; order: -2; background: var(--surface); }
      :host([compact]) :is(.heap, .global)::before { content: attr(data-title); position: absolute; right: 8px; color: var(--muted); font: 11px/20px var(--sans); }
      :host([compact]) .console { order: -1; max-height: 62px; padding: 3px 8px; }
      :host([compact]) .console pre { min-height: 0; }
      .caption { color: var(--muted); font: 12px/1.6 var(--sans); }
    `,
  ];

  private readonly unfolded = new Set<string>();

  protected override render() {
    const moment = this.session.machine?.trace.moment;
    if (!moment) return nothing;
    return html`
      ${moment.view.processes.map((_, index) => this.process(moment, index))}
      ${this.condition(moment)}
      ${this.console(moment)}
      ${this.disk(moment)}
      ${this.files(moment)}`;
  }

  private condition({ view: { condition, example }, previous }: Moment) {
    const { t } = this;
    if (condition.length === 0) return nothing;
    const fact = (text: string) =>
      html`<div>${previous?.condition.includes(text) ? text : html`<mark>${text}</mark>`}</div>`;
    return html`<section>
      <h2>${t.pathCondition}</h2>
      <div class="card condition">${condition.map(fact)}<div class="caption">${t.forExample(assignments(example))}</div></div>
    </section>`;
  }

  private process(moment: Moment, owner: number) {
    const { t } = this;
    const { view, previous } = moment;
    const { pid, heap, globals, kernel } = view.processes[owner];
    const before = previous?.processes[owner];
    const threads = [...view.threads.entries()].filter(([, { process }]) => process === owner);
    const finished = threads.filter(([, { status }]) => status === 'finished');
    const memory = (title: string, scope: Place['scope'], variables: Variable[], earlier?: Variable[]) =>
      variables.length === 0
        ? nothing
        : html`<h3 class="heading">${title}</h3><div
          class="card ${scope}" data-title=${view.processes.length > 1 ? pid : title}>${this.variables(scope, owner, variables, earlier)}</div>`;
    return html`<section aria-label=${t.process(pid)}>
      <h2>${t.threads} · ${t.process(pid)}</h2>
      ${kernel.length > 0 ? html`<div class="card kernel">${kernel.map((row) => html`<div>${t.kernelRow(row)}</div>`)}</div>` : nothing}
      ${threads.map(([index, thread]) =>
        thread.status === 'finished'
          ? nothing
          : [this.thread(moment, thread, index), thread.tasks.map((task) => this.task(moment, task, index))],
      )}
      ${
        finished.length === 0
          ? nothing
          : html`<p class="finished muted">
            ${finished.map(
              ([index, { name }]) => html`<span
              class="chip ${threadClass(index)}">${threadName(index)}</span> ${name && `‘${name}’ `}`,
            )}${t.threadStatus.finished}
          </p>`
      }
      ${memory(t.heap, 'heap', heap, before?.heap)}
      ${memory(t.globals, 'global', globals, before?.globals)}
    </section>`;
  }

  private thread(
    { view, previous, step }: Moment,
    { name, frames, status, obstacle, stores }: ThreadView,
    index: number,
  ) {
    const { t } = this;
    const earlier = previous?.threads[index]?.frames;
    const frame = (now: FrameView, depth: number) => {
      const innermost = depth === frames.length - 1;
      const was = earlier?.[depth]?.function === now.function ? earlier[depth] : undefined;
      const place = status === 'new' ? t.threadStatus.new : t.line(now);
      const moved = innermost && step?.thread === index;
      return html`<div class=${innermost ? '' : 'caller'}>
        ${
          innermost
            ? html`<span class="chip">${threadName(index)}</span>${name ? html` <b>‘${name}’</b>` : nothing}`
            : html`<span
          class="caption">${t.calledFrom}</span>`
        }
        ${now.function}, ${moved ? html`<mark>${place}</mark>` : place}
        ${innermost && status === 'failed' ? html`<b class="bad">${t.threadStatus.failed}</b>` : nothing}
        ${innermost && status === 'unsupported' ? html`<b class="muted">${t.threadStatus.unsupported}</b>` : nothing}
        ${this.variables('local', index, now.locals, earlier && (was?.locals ?? []))}
      </div>`;
    };
    return html`<div class="card thread ${threadClass(index)} ${view.current === index ? 'running' : ''}" role="group"
      aria-label=${threadName(index)}>
      ${frames.length === 0 ? html`<span class="chip">${threadName(index)}</span> ${t.threadStatus[status]}` : nothing}
      ${[...frames.entries()]
        .slice(-MOST_FRAMES)
        .reverse()
        .map(([depth, now]) => frame(now, depth))}
      ${obstacle ? html`<div class="caller blocked">${t.blocked}${t.waiting(obstacle)}</div>` : nothing}
      ${stores.length > 0 ? html`<div class="caller stores"><div class="caption">${t.storeBuffer}</div>${assignments(stores).map((store) => html`<div>${store}</div>`)}</div>` : nothing}
      ${
        frames.length > MOST_FRAMES
          ? html`<div
        class="caller caption">${t.more(frames.length - MOST_FRAMES)}</div>`
          : nothing
      }
    </div>`;
  }

  /** The frames of a running task are on its thread's card. */
  private task({ previous }: Moment, { name, status, frames }: TaskView, thread: number) {
    const { t } = this;
    const earlier = previous?.threads[thread]?.tasks.find((task) => task.name === name)?.frames;
    const frame = (now: FrameView, depth: number) => {
      const was = earlier?.[depth]?.function === now.function ? earlier[depth] : undefined;
      const local = (variable: Variable) => {
        const [{ name }, text] = [variable, briefly(variable)];
        const changed = was !== undefined && !was.locals.some((it) => it.name === name && briefly(it) === text);
        return html`<div class="value">${name} = ${changed ? html`<mark>${text}</mark>` : text}</div>`;
      };
      return html`<div class="caller">
        ${depth < frames.length - 1 ? html`<span class="caption">${t.calledFrom}</span>` : nothing}
        ${now.function}, ${t.line(now)} ${now.locals.map(local)}
      </div>`;
    };
    return html`<div class="card task ${threadClass(thread)} ${status}" role="group" aria-label=${name}>
      <span class="chip">${name}</span> ${t.taskStatus[status]}
      ${frames.map(frame).slice(-MOST_FRAMES).reverse()}
    </div>`;
  }

  /** `earlier` is absent where there is nothing to compare with. */
  private variables(scope: Place['scope'], owner: number, variables: Variable[], earlier?: Variable[]) {
    const { t } = this;
    const trace = this.session.machine?.trace;
    const step = trace?.moment?.line === undefined ? trace?.moment?.step : undefined;
    const written = (step && trace?.detailOf(step)?.changes) ?? [];
    const view = trace?.moment?.view;
    const process = scope === 'local' ? (view?.threads[owner].process ?? 0) : owner;
    return variables.map((variable) => {
      const [{ name }, text] = [variable, briefly(variable)];
      const isItself = text === name || text === `heap.${name}`;
      const object = isItself
        ? view?.processes[process]?.objects.find(({ label }) => label === variable.target)
        : undefined;
      const kind = object?.shape === 'freed' ? '<freed>' : object?.kind;
      const [was] = earlier?.filter((it) => it.name === name).map(briefly) ?? [];
      const changed = earlier !== undefined && was !== text;
      const rewritten = written.some(
        (it) => it.scope === scope && it.owner === owner && it.name === name && !it.isWithin,
      );
      const old = changed && was !== undefined ? html`<del>${was}</del> ` : nothing;
      const row = html`<button class="value" title=${t.lastWrite} @click=${() => this.toLastWrite({ scope, owner, name })}
        >${kind ? `${name}: ${kind}` : html`${name} = ${old}${changed || rewritten ? html`<mark>${text}</mark>` : text}`}</button>`;
      return this.unfoldable(row, variable, process, `${scope} ${owner} ${name}`);
    });
  }

  /** With the fields of the object that it refers to, if the reader has asked for them. `path` is the way to it. */
  private unfoldable(row: TemplateResult, { name, target }: Variable, process: number, path: string): TemplateResult {
    const { view, previous } = this.session.machine?.trace.moment ?? {};
    const [object, earlier] = [view, previous].map((it) =>
      it?.processes[process]?.objects.find(({ label }) => label === target),
    );
    if (!object?.fields.length || (object.shape === 'collection' && object.fields.every((it) => !it.target)))
      return row;
    const isOpen = this.unfolded.has(path);
    const toggle = () => {
      if (!this.unfolded.delete(path)) this.unfolded.add(path);
      this.requestUpdate();
    };
    const field = (it: Variable) => {
      const isChanged = earlier && !earlier.fields.some((was) => was.name === it.name && briefly(was) === briefly(it));
      const text = html`<div class="field">${it.name.replace(/^\./, '')} = ${isChanged ? html`<mark>${briefly(it)}</mark>` : briefly(it)}</div>`;
      return this.unfoldable(text, it, process, path + it.name);
    };
    return html`<div class="variable">${row}<button class="unfold" aria-expanded=${isOpen} aria-label=${this.t.fieldsOf(name)}
        @click=${toggle}>${isOpen ? '▾' : '▸'}</button></div>
      ${isOpen ? html`<div class="fields">${object.fields.map(field)}${object.more > 0 ? this.t.more(object.more) : nothing}</div>` : nothing}`;
  }

  private console({ view, previous, position, step, line }: Moment) {
    const { t } = this;
    const steps = this.session.machine?.trace.steps.slice(0, line === undefined ? position : position + 1) ?? [];
    const pieces = withStandardError(view.console, steps);
    const length = pieces.reduce((sum, { text }) => sum + text.length, 0);
    const newError = step && previous?.id === step.from ? errorTextOf(step) : undefined;
    const added = view.console.length - (previous ?? view).console.length + (newError?.text.length ?? 0);
    const start = Math.max(0, length - MOST_CONSOLE);
    const known = Math.max(start, length - added);
    let end = 0;
    const shown = pieces.map(({ text, isError }) => {
      const from = end;
      end += text.length;
      if (end <= start) return nothing;
      const [first, firstNew] = [Math.max(0, start - from), Math.max(0, known - from)];
      const content = html`${text.slice(first, firstNew)}${end > known ? html`<mark>${text.slice(firstNew)}</mark>` : nothing}`;
      return isError ? html`<span class="stderr" title=${t.standardError}>${content}</span>` : content;
    });
    return html`<section>
      <h2>${t.console}</h2>
      <div class="console" tabindex="0" role="group" aria-label=${t.console}>
        <pre>${start > 0 ? '…' : nothing}${length === 0 ? html`<span class="muted">${t.nothingWritten}</span>` : shown}</pre>
      </div>
      ${pieces.some(({ isError }) => isError) ? html`<p class="caption">${t.standardErrorKey}</p>` : nothing}
    </section>`;
  }

  private disk({ view, previous }: Moment) {
    const { t } = this;
    const used = (state?: StateView) => state && state.buffered.length + state.persisted.length > 0;
    if (!used(view) && !used(previous)) return nothing;
    const blocks = (
      scope: 'buffered' | 'persisted',
    ) => html`<div class="card ${scope}" role="group" aria-label=${t[scope]}>
      <div class="caption">${t[scope]}</div>
      ${
        view[scope].length === 0
          ? html`<span
        class="muted">${t.none}</span>`
          : this.variables(scope, 0, view[scope], previous?.[scope])
      }
    </div>`;
    return html`<section><h2>${t.disk}</h2>${blocks('buffered')}${blocks('persisted')}</section>`;
  }

  private files({ view: { files, unsynced }, previous }: Moment) {
    const { t } = this;
    if (files.length + unsynced.length === 0) return nothing;
    const pending = html`<div class="card buffered unsynced" role="group" aria-label=${t.unsynced}>
      <div class="caption">${t.unsynced}</div>
      ${unsynced.map((write) => html`<div>${pendingWriteText(write)}</div>`)}
    </div>`;
    return html`<section>
      <h2>${t.fileSystem}</h2>
      ${files.length > 0 ? html`<div class="card files">${this.variables('file', 0, files, previous?.files)}</div>` : nothing}
      ${unsynced.length > 0 ? pending : nothing}
    </section>`;
  }

  private async toLastWrite(place: Place): Promise<void> {
    const { session } = this;
    if (await session.machine?.stepper.toLastWrite(place)) return;
    session.set({ notice: { tone: 'info', text: (t) => t.neverWritten(place.name) } });
  }
}
