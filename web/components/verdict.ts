import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { Finding, Label, Problem, Unsupported } from '../engine/types.ts';
import type { Conclusion } from '../engine/verify/evidence.ts';
import { missingFile } from '../i18n/advice.ts';
import { assignments } from '../i18n/text.ts';
import { addFile } from '../state/files.ts';
import type { Machine } from '../state/machine.ts';
import type { Search } from '../state/search.ts';
import { verdictOf } from '../state/verdict.ts';
import { cutFields } from './cuts.ts';
import { SessionElement } from './session-element.ts';
import { symbol, symbolButton } from './symbols.ts';
import { waitCycle, waitCycleStyles } from './wait-cycle.ts';

type Tone = 'good' | 'bad' | 'warn' | 'info' | 'neutral';

const MARKS: Record<Tone, string> = { good: '✓', bad: '✕', warn: '!', info: '…', neutral: '?' };
/** The page would take too long to load a longer trace to something unsupported, such as a full console. */
const LONGEST_SHOWN = 50_000;

/** The banner that says what the check found, and the session's notice below it. Show me dispatches `show`. */
@customElement('tessera-verdict')
export class VerdictBanner extends SessionElement {
  static override styles = [
    SessionElement.styles,
    waitCycleStyles,
    css`
      :host { display: grid; grid-template-columns: minmax(0, 1fr); gap: 6px; padding: 10px 12px 4px; }
      .good { --tone: var(--good); --soft: var(--good-soft); --edge: var(--good-line); }
      .bad { --tone: var(--bad); --soft: var(--bad-soft); --edge: var(--bad-line); color: inherit; }
      .warn { --tone: var(--warn); --soft: var(--warn-soft); --edge: var(--warn-line); }
      .entry.neutral { --tone: var(--text); }
      .info, .banner.neutral, .banner.stale { --tone: var(--text); --soft: var(--surface); --edge: var(--line-strong); }
      .banner, .notice {
        border: 1px solid var(--edge);
        border-radius: 9px;
        background: var(--soft);
        overflow-wrap: anywhere;
      }
      .banner { min-height: 76px; display: grid; align-content: center; padding: 8px 12px; }
      .banner.stale { --tone: var(--muted); border-style: dashed; }
      .entries { max-height: 190px; overflow-y: auto; }
      .entry { display: flex; align-items: center; gap: 10px; padding: 2px; }
      .entry + .entry { margin-top: 5px; padding-top: 7px; border-top: 1px solid var(--edge); }
      .entry > div { flex: 1; min-width: 0; }
      .entry > .row { flex: 0 1 auto; justify-content: end; max-width: 45%; }
      .mark { flex: none; align-self: start; width: 14px; color: var(--tone); font-weight: 700; text-align: center; }
      strong { color: var(--tone); font-size: 14.5px; }
      p, .figures { color: var(--muted); font-size: 12.5px; }
      .figures { padding: 0 2px 0 26px; font-variant-numeric: tabular-nums; }
      .cut { display: block; margin: 2px 0; color: var(--text); }
      .cut input { width: 64px; min-height: 24px; padding: 0 4px; }
      pre { margin-top: 4px; white-space: pre-wrap; font-size: 12px; }
      .notice { display: flex; align-items: center; gap: 8px; padding: 3px 4px 3px 12px; font-size: 13px; }
      .notice span { flex: 1; }

      :host([compact]) { gap: 0; padding: 0; }
      :host([compact]) :is(.banner, .notice) { border-width: 0 0 1px; border-radius: 0; }
      :host([compact]) .banner { grid-template-columns: minmax(0, 1fr) auto; column-gap: 4px; min-height: 46px; padding: 0 4px 0 8px; }
      :host([compact]) strong { font-size: 13.5px; }
      :host([compact]) button { min-height: 28px; font-size: 13px; }
      :host([compact]) .figures { grid-area: 2 / 1; }
      :host([compact]) .banner:not(.folded) { padding-block: 4px; }
      .fold { grid-area: 1 / 2; align-self: start; padding: 0 4px; gap: 0; }
      .fold[aria-expanded='true'] svg { rotate: 180deg; }
      .folded { line-height: 1.35; }
      .folded .fold { align-self: center; }
      .folded .entries { max-height: 45px; overflow: hidden; }
      .folded :is(.entry + .entry, .figures, p > svg, pre, .row > button + button) { display: none; }
      .folded :is(strong, p:not(.figures)) { display: block; max-height: 19px; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
      @container playground (max-width: 560px) {
        .folded .entries .entry p { display: none; }
        .folded .entries .entry strong { max-height: 38px; white-space: normal; }
      }
    `,
  ];

  /** Only its first line shows until the reader opens it, unless the model cannot start. */
  @property({ type: Boolean }) compact = false;
  @state() private isOpen = false;

  protected override render() {
    const { session, t } = this;
    const { notice, stale, problem, machine } = session;
    const verdict = verdictOf(session);
    const [tone, entries] = this.content();
    const outdated = problem ? session.isProblemStale : stale && machine !== undefined;
    const figures = machine && !problem ? this.figures(machine.search) : nothing;
    const folds = this.compact && !problem;
    const more = (machine?.conclusion.findings.length ?? 0) - 1;
    const fold = html`<button class="fold quiet" aria-label=${t.wholeVerdict} aria-expanded=${this.isOpen}
      @click=${() => Object.assign(this, { isOpen: !this.isOpen })}>${more > 0 ? `+${more}` : nothing}${symbol('open')}</button>`;
    return html`
      <section class="banner ${tone} ${outdated ? 'stale' : ''} ${folds && !this.isOpen ? 'folded' : ''}" aria-label=${t.verdict}
        data-verdict=${outdated ? 'stale' : verdict}>
        <div class="entries" role="status" tabindex="0">${entries}${machine && !problem ? this.shortcuts(machine) : nothing}</div>
        ${outdated ? html`<p class="figures"><b>${t.stale}</b></p>` : figures}
        ${folds ? fold : nothing}
      </section>
      ${session.isUnsaved ? html`<div class="notice bad" role="alert"><span>${t.draftNotSaved}</span></div>` : nothing}
      <div role="status">${
        notice &&
        html`<div class="notice ${notice.tone}">
          <span>${notice.text(t)}</span>
          ${notice.action && html`<button class="small" @click=${notice.action.run}>${notice.action.label(t)}</button>`}
          ${symbolButton('close', t.dismiss, () => session.set({ notice: undefined }), 'small quiet')}
        </div>`
      }</div>`;
  }

  private content(): [Tone, unknown] {
    const { session, t } = this;
    const { problem, machine } = session;
    const verdict = verdictOf(session);
    if (problem?.code === 'unsupported') {
      return [
        'neutral',
        this.unsupported({ line: problem.line ?? 1, file: problem.file, message: problem.message, trace: [] }),
      ];
    }
    if (problem) return ['bad', this.problem(problem)];
    if (!machine || verdict === 'unchecked') {
      return ['info', verdict === 'loading' ? entry('info', t.loading) : entry('info', t.unchecked, t.uncheckedHint)];
    }
    const { search, conclusion } = machine;
    const report = conclusion.isSettled ? conclusion.basis : search.report;
    const states = conclusion.basis?.progress?.states ?? 0;
    const witnesses = report?.witnesses?.map(({ property, trace }) =>
      entry('good', t.reachable(property), t.shortestWay(trace.length), this.showMe(trace)),
    );
    const unsupported = conclusion.unsupported.map((it) => this.unsupported(it));
    const incomplete = this.incomplete(machine);
    switch (verdict) {
      case 'findings':
        return [
          'bad',
          [
            conclusion.findings.map((finding) => this.finding(finding, conclusion.basis?.shrink)),
            conclusion.cuts.length > 0 ? this.shrunk(t.foundShrunk, conclusion) : nothing,
            incomplete,
            unsupported,
            witnesses,
          ],
        ];
      case 'incomplete':
        return [
          conclusion.basis?.progress?.status === 'unsupported' ? 'neutral' : 'warn',
          [
            incomplete,
            conclusion.cuts.length > 0 ? this.shrunk(t.isShrunk, conclusion) : nothing,
            unsupported,
            witnesses,
          ],
        ];
      case 'ok-shrunk':
        return ['warn', [this.shrunk(t.noProblemsShrunk, conclusion), incomplete]];
      case 'never-finishes': {
        const progressChecked = report?.properties?.some(({ kind }) => kind === 'always_eventually');
        const tone = progressChecked ? 'good' : 'warn';
        const detail = `${t.checked(report?.properties ?? [])} ${progressChecked ? '' : t.progressUnchecked}`;
        return [tone, [entry(tone, t.neverFinishes(states), detail), witnesses]];
      }
      case 'ok': {
        const { ignoresRecover, ignoresMain, forgottenGlobals, hasWeakOrders } = session.system ?? {};
        const tone = ignoresRecover || ignoresMain || hasWeakOrders || forgottenGlobals?.length ? 'warn' : 'good';
        return [tone, [entry('good', t.noProblems(states), t.checked(report?.properties ?? [])), witnesses]];
      }
      default:
        return ['info', entry('info', t.searching, t.nothingYet)];
    }
  }

  private shrunk(title: string, { cuts, basis }: Conclusion) {
    const { session, t } = this;
    const shrink = basis?.shrink ?? session.system?.shrink ?? '';
    const leftOut = basis?.leftOut?.map((finding) => t.leftOut(t.finding(finding).title)).join(' ');
    const button = basis?.shrink
      ? html`<button @click=${() => session.shrinkTo(shrink)}>${t.openShrunk}</button>`
      : html`<button @click=${() => session.shrinkTo(session.options.shrink ? undefined : 'off')}>${t.checkWhole}</button>`;
    return entry('warn', title, html`${cutFields(session, cuts, shrink)}${t.shrunkHint} ${leftOut}`, button);
  }

  private incomplete({ search, verification, conclusion: { basis, isSettled } }: Machine) {
    const { session, t } = this;
    const { status } = search;
    if (basis?.progress?.status === 'unsupported') return entry('neutral', t.incomplete.unsupported, t.unsupportedHint);
    if (isSettled || status === 'idle' || status === 'searching' || status === 'complete') return nothing;
    if (status === 'unsupported' || status === 'shrunk') return nothing;
    const growth = verification.dossier.exact?.growth;
    const reason = search.cutShort ? 'quick' : status;
    const buttons = html`<div class="row">
      ${search.outOfMemory ? nothing : html`<button @click=${() => session.keepGoing()}>${t.keepGoing}</button>`}
      <button @click=${() => session.sample()}>${t.sample}</button>
    </div>`;
    return entry('warn', t.incomplete[reason], `${t.incompleteHint} ${growth ? t.grows(growth) : ''}`, buttons);
  }

  /** Says so where the results leave something out, or come from anything but the full graph. */
  private shortcuts({ search, sampling: { samples, seed }, conclusion, verification }: Machine) {
    const { session, t } = this;
    const { progress, beforeReducing, hasFullGraph } = search;
    const checkInFull = () => {
      session.set({ options: { ...session.options, reduce: 'off' } });
      session.configure({});
      return session.check();
    };
    return [
      session.system?.ignoresRecover && search.hasGraph ? entry('warn', t.recoverIgnored, t.recoverHint) : nothing,
      session.system?.forgottenGlobals.length && search.hasGraph
        ? entry('warn', t.forgottenGlobals(session.system.forgottenGlobals), t.forgottenHint)
        : nothing,
      session.system?.hasWeakOrders && search.hasGraph
        ? entry('warn', t.weakOrders(session.system.memory), t.weakOrdersHint)
        : nothing,
      session.system?.ignoresMain && search.hasGraph ? entry('warn', t.mainIgnored, t.mainHint) : nothing,
      conclusion.basis?.way === 'exact' && conclusion.basis.complete
        ? entry('info', t.withoutConsole, t.withoutConsoleHint)
        : nothing,
      conclusion.basis?.way === 'hunt' && verification.dossier.hunt && !samples
        ? entry('info', t.hunted, t.huntedHint)
        : nothing,
      search.running && !verification.running && verification.dossier.exact?.growth
        ? entry('info', t.stillSearching, t.grows(verification.dossier.exact.growth))
        : nothing,
      samples && entry('warn', t.sampled(samples.runs), t.sampledHint(samples.unfinished, seed)),
      progress?.reductions &&
        (conclusion.basis?.way === 'listed' || !conclusion.isSettled) &&
        conclusion.cuts.length === 0 &&
        entry(
          'info',
          search.status === 'complete'
            ? t.reduced(progress.states, beforeReducing?.states ?? 0, hasFullGraph)
            : t.reducing,
          t.reducedHint(progress.reductions, hasFullGraph),
          hasFullGraph ? nothing : html`<button @click=${checkInFull}>${t.checkInFull}</button>`,
        ),
    ];
  }

  private finding(finding: Finding, shrink?: string) {
    const { title, detail: cause } = this.t.finding(finding);
    const detail = [cause, ...finding.powerLosses.map(this.t.powerLoss)].join(' ');
    const nowhere = finding.kind === 'unreachable' || (finding.kind === 'at_end' && finding.neverEnds);
    const cycle = finding.kind === 'deadlock' && finding.cycle.length > 0 ? waitCycle(finding, this.t) : nothing;
    return entry(
      'bad',
      title,
      html`${finding.inputs.length > 0 ? html`<b>${this.t.forInputs(assignments(finding.inputs))}</b> ` : nothing}${detail}${cycle}`,
      nowhere ? nothing : this.showMe(finding.trace, finding.loopStart, shrink),
    );
  }

  private unsupported(unsupported: Unsupported) {
    const { title, detail } = this.t.unsupported(unsupported);
    const { trace } = unsupported;
    const file = this.session.readOnly ? undefined : missingFile(unsupported.message);
    const show = trace.length > 0 && trace.length <= LONGEST_SHOWN ? this.showMe(trace) : nothing;
    if (!file) return entry('neutral', title, detail, show);
    const add = html`<button @click=${() => addFile(this.session, file)}>${this.t.addNamedFile(file)}</button>`;
    return entry('neutral', title, detail, html`<div class="row">${add}${show}</div>`);
  }

  private showMe(labels: Label[], loopStart?: number, shrink?: string) {
    const { session, t } = this;
    const show = () => {
      session.machine?.stepper.pause();
      session.set({ view: ['timeline', 'memory'].includes(session.view) ? session.view : 'graph', notice: undefined });
      this.dispatchEvent(new Event('show'));
      const trace = { labels, position: loopStart ?? labels.length, loopStart };
      return shrink ? session.shrinkTo(shrink, trace) : session.machine?.trace.open(trace);
    };
    return html`<button @click=${show}>${t.showMe}</button>`;
  }

  private problem(problem: Problem) {
    const { session, t } = this;
    const { repaired, failure } = problem;
    const { title, detail } = t.problem(problem);
    const repair = () => {
      session.edit(repaired ?? session.source, problem.file);
      return session.checkQuickly();
    };
    const button =
      repaired !== undefined && !session.readOnly
        ? html`<button @click=${repair}>${t.replaceCharacters}</button>`
        : nothing;
    return entry('bad', title, html`${detail}${failure && html`<pre>${failure.traceback}</pre>`}`, button);
  }

  private figures({ progress, status }: Search) {
    if (!progress) return nothing;
    const { t } = this;
    const { states, edges, depth, seconds, bytes } = progress;
    // The speed of a search that was over in a blink is noise.
    const lasting = (status !== 'complete' && status !== 'unsupported') || seconds >= 0.2;
    const figures = [
      status === 'searching' && t.searching,
      status === 'complete' && t.everyPath,
      t.states(states),
      !lasting && t.edges(edges),
      t.depth(depth),
      lasting && seconds > 0 && t.speed(Math.round(states / seconds)),
      lasting && t.megabytes(Math.ceil(bytes / 2 ** 20)),
    ];
    return html`<p class="figures">${figures.filter(Boolean).join(' · ')}</p>`;
  }
}

function entry(tone: Tone, title: string, detail?: unknown, action: unknown = nothing): TemplateResult {
  return html`<div class="entry ${tone === 'neutral' ? tone : ''}">
    <span class="mark" aria-hidden="true">${MARKS[tone]}</span>
    <div><strong>${title}</strong><p>${detail}</p></div>
    ${action}
  </div>`;
}
