import { translated } from '../i18n/translated.ts';

const en = {
  kinds: { predict: 'Task: predict', schedule: 'Task: be the scheduler', fix: 'Task: fix it' },
  start: 'Start the task',
  startOver: 'Start over',
  resume: 'Go on with my work',
  hint: 'Hint',
  solution: 'Solution',
  useSolution: 'Put it in the editor',
  showSolution: 'Show a shortest way',
  solved: 'Solved.',
  departed: (name: string) => `${name} is not as the task gave it. Undo that change, or start over.`,
  editOnly: (names: string[]) => `Change only ${names.join(' and ')}, until the check finds no problem.`,
  prediction: 'The outputs, one on each line',
  predictionHelp: 'If an output has several lines, put a line of --- between outputs.',
  mark: 'Check my answer',
  marks: { right: 'Right', missed: 'Missed', impossible: 'Impossible' },
  notYet: 'Not yet.',
  undecided: 'The check is incomplete, so this cannot be marked.',
  choose: 'Pick each step under “Next step”. You can step back at any time.',
  endedWell: 'This run ended without that failure. Step back, and choose differently.',
  endedUnsupported: 'Tessera cannot follow this run any further. Step back, and choose differently.',
  notByHand: 'This trace was not taken by hand. Go back to the start, and pick each step yourself.',
  took: (steps: number, shortest = steps) =>
    `You took ${steps} steps${steps > shortest ? `, and the shortest way takes ${shortest}` : ', and no way is shorter'}.`,
};

const zh: typeof en = {
  kinds: { predict: '任务：预测', schedule: '任务：扮演调度器', fix: '任务：修复' },
  start: '开始任务',
  startOver: '重新开始',
  resume: '继续上次的修改',
  hint: '提示',
  solution: '解答',
  useSolution: '放入编辑器',
  showSolution: '演示最短走法',
  solved: '完成！',
  departed: (name) => `${name} 与任务给定的不同。请撤销这处修改，或重新开始。`,
  editOnly: (names) => `只修改 ${names.join(' 和 ')}，直到检查不出问题。`,
  prediction: '各种输出，每行一种',
  predictionHelp: '如果输出有多行，请在各种输出之间加一行 ---。',
  mark: '核对答案',
  marks: { right: '正确', missed: '遗漏', impossible: '不可能' },
  notYet: '还差一点。',
  undecided: '检查没有完成，无法评判。',
  choose: '请在“下一步”下面逐步选择，随时可以后退。',
  endedWell: '这次运行结束了，但没有出现那个错误。请后退并换一种选择。',
  endedUnsupported: 'Tessera 无法继续这次运行。请后退并换一种选择。',
  notByHand: '这条轨迹不是手动走出来的。请回到起点，亲自选择每一步。',
  took: (steps, shortest = steps) =>
    `你用了 ${steps} 步，${steps > shortest ? `最短只需 ${shortest} 步` : '没有更短的走法了'}。`,
};

export const taskText = translated({ en, zh });
