/** What to write in place of something that Tessera lacks. Each entry is picked by the engine's message. */

interface Advice {
  about: RegExp;
  en: string;
  zh: string;
}

const NO_INPUT = /^the program reads input/;
/** Nobody would take these for their own. */
const WELL_KNOWN = 'csv json pathlib pickle pprint re requests select ssl struct traceback urllib uuid';
const MISSING_MODULE = new RegExp(String.raw`^the module '(?!(?:${WELL_KNOWN.replaceAll(' ', '|')})\b)(\w[\w.]*)'`);

const MISSING_HEADER = /^the header '(?:\.\.?\/(?:[^']*\/)?)?([^']+)'/;

/** The C compiler's messages begin as gcc's do. */
export const isCompileError = (message: string): boolean => message.startsWith('error: ');

export const lacksInput = (message: string): boolean => NO_INPUT.test(message);

const ADVICE: Advice[] = [
  {
    about: NO_INPUT,
    en: "Give it with --stdin FILE, the API's stdin, or the page's Input field.",
    zh: '请在“输入”框中填写，或在命令行使用 --stdin FILE。',
  },
  {
    about: /^the program is given no arguments/,
    en: "Give them after -- on the command line, as the API's args, or in the page's Arguments field.",
    zh: '请在“命令行参数”框中填写，或在命令行写在 -- 之后。',
  },
  {
    about: MISSING_HEADER,
    en: 'Put it beside the main file, or name its folder with -I FOLDER.',
    zh: '请把它和主文件放在一起，或在命令行用 -I 指出它所在的目录。',
  },
  {
    about: /^the (function|variable) \S+ is not supported/,
    en: 'If it is your own, add its file to the program, as --with FILE does.',
    zh: '如果这是你自己写的，请把它所在的文件加入程序（命令行使用 --with FILE）。',
  },
  {
    about: /^inline assembly/,
    en: 'Use stdatomic.h or a __sync builtin instead.',
    zh: '请改用 stdatomic.h 或 __sync 内建函数。',
  },
  {
    about: /^the module 'subprocess/,
    en: 'Do the work in a child of os.fork() instead.',
    zh: '请改在 os.fork() 的子进程里完成这项工作。',
  },
  {
    about: /^the module '(ctypes|numpy|array)\b/,
    en: 'Keep the data in plain numbers and lists instead.',
    zh: '请改用普通的数和列表保存数据。',
  },
  {
    about: /^the module 'socket/,
    en: 'Let a queue.Queue or os.pipe() stand for the connection.',
    zh: '请用 queue.Queue 或 os.pipe() 代表连接。',
  },
  {
    about: /^this use of a time|^(date)?time\.[\w.]+ is not/,
    en: 'Leave the clock out: a check tries every speed anyway.',
    zh: '请去掉与时钟有关的代码：检查本来就会尝试各种快慢。',
  },
  {
    about: /^this use of a number from random\./,
    en: 'Use random.choice() or random.randint() instead.',
    zh: '请改用 random.choice() 或 random.randint()。',
  },
  {
    about: /^sys_choose\(\) has more/,
    en: 'Choose from fewer values.',
    zh: '请缩小可选值的范围。',
  },
  {
    about: /^the model makes more than/,
    en: 'Start fewer of them.',
    zh: '请少创建一些线程和进程。',
  },
  {
    about: /^the console holds more/,
    en: 'Print less, or let the loop end.',
    zh: '请减少输出，或让循环能够结束。',
  },
  {
    about: /^sys_crash\(\) with more|^a power loss here/,
    en: 'Write fewer blocks between two calls of sys_sync().',
    zh: '请减少两次 sys_sync() 之间写入的块。',
  },
  {
    about: /too hard for the solver/,
    en: 'Narrow the ranges of the inputs.',
    zh: '请缩小输入的范围。',
  },
  {
    about: /larger than the limit|^one process holds more|would take too long/,
    en: 'Try it with smaller data.',
    zh: '请改用较小的数据。',
  },
  {
    about: MISSING_MODULE,
    en: 'If it is your own, put its file beside the main one.',
    zh: '如果这是你自己的模块，请把它的文件和主文件放在一起。',
  },
];

/** The file that would supply the header or module which a message says is lacking, unless that is a well-known one. */
export function missingFile(message: string): string | undefined {
  if (MISSING_HEADER.test(message)) return MISSING_HEADER.exec(message)?.[1];
  if (ADVICE.find(({ about }) => about.test(message))?.about !== MISSING_MODULE) return undefined;
  return `${MISSING_MODULE.exec(message)?.[1].replaceAll('.', '/')}.py`;
}

/** The engine's message as a sentence, and then any advice. */
export function withAdvice(message: string, language: 'en' | 'zh'): string {
  const sentence = /[.?]$/.test(message) ? message : `${message}.`;
  const advice = ADVICE.find(({ about }) => about.test(message));
  return advice ? `${sentence} ${advice[language]}` : sentence;
}
