/** Findings and problems in Simplified Chinese. Python's own error texts stay English. */
import type {
  Fates,
  Finding,
  Obstacle,
  PendingWrite,
  Problem,
  Racer,
  StuckThread,
  Unsupported,
  Variable,
} from '../engine/types.ts';
import { isCompileError, lacksInput, withAdvice } from './advice.ts';
import { chineseLine } from './places.ts';
import { assignments, type Explanation, endsHarness, few, isLoneLoop, threadName } from './text.ts';
import { inChinese } from './zh-c.ts';

const values = (read: Variable[]): string => few(assignments(read)).join('，');
const atThatTime = (read: Variable[]): string => (read.length > 0 ? `，此时 ${values(read)}` : '');
const names = (threads: StuckThread[]): string => few(threads.map(({ thread }) => threadName(thread))).join('、');

export function waiting({ kind, name, holders }: Obstacle): string {
  const others = few(holders.map(threadName)).join('、');
  return {
    lock: ` ${others} 持有的 ${name}`,
    join: ` ${others} 结束`,
    child: `子进程（${others}）退出`,
    read: `管道中的数据（${others} 仍持有写端）`,
    write: `管道腾出空间（${others} 持有读端）`,
    filelock: ` ${others} 持有的文件锁`,
    signal: '信号',
    continue: ' SIGCONT（进程已被暂停）',
    condition: ` ${name} 上的通知`,
    event: ` ${name} 被置位`,
    semaphore: ` ${name} 被释放`,
    barrier: `其他线程到达 ${name}`,
    get: ` ${name} 中有元素`,
    put: ` ${name} 腾出空间`,
    tasks: ` ${name} 中的任务完成`,
  }[kind];
}

const access = ({ thread, variable, isWrite, ...at }: Racer): string =>
  `${threadName(thread)} 即将在${chineseLine(at)}${isWrite ? '写' : '读'} ${variable}`;

function places(threads: StuckThread[], verb: string): string {
  const place = ({ thread, function: name, waitsOn, obstacle, ...at }: StuckThread) => {
    const cause = obstacle ? waiting(obstacle) : waitsOn.length > 0 && ` ${values(waitsOn)} 改变`;
    return `${threadName(thread)} ${verb}${name === '<module>' ? '' : ` ${name} 的`}${chineseLine(at)}${cause ? `，等待${cause}` : ''}。`;
  };
  return few(threads.map(place), 4).join('');
}

function pendingWrite({ kind, name, detail }: PendingWrite): string {
  return {
    block: detail ? `块 ${name}（值为 ${detail}）` : `块 ${name}`,
    data: `向 ${name} 写入 ${detail}`,
    size: `${name} 的新长度（${detail}）`,
    create: `创建 ${name}`,
    remove: `删除 ${name}`,
    rename: `把 ${name} 改名为 ${detail}`,
  }[kind];
}

export function powerLoss({ keeps, loses }: Fates): string {
  const list = (writes: PendingWrite[]) => writes.map(pendingWrite).join('；') || '无';
  if (keeps.length + loses.length === 0) return '断电时所有修改都已同步。';
  return `发生了断电。保留：${list(keeps)}。丢失：${list(loses)}。`;
}

export function finding(found: Finding): Explanation {
  const [line, { trace }] = [chineseLine(found), found];
  const way = trace.length === 0 ? '在初始状态' : `在 ${trace.length} 步之后`;
  const who = found.property ?? (found.thread === undefined ? '某个线程' : threadName(found.thread));
  const isC = found.language === 'c';
  if (endsHarness(found)) return { title: `${line}提前结束了程序`, detail: '用来检查作业的代码必须运行到最后。' };
  switch (found.kind) {
    case 'linearizability':
      return {
        title: `${line}的调用可能得到任何调用顺序都无法解释的结果`,
        detail: `${inChinese(found.failure?.message ?? found.message)}（${who}，${way}）`,
      };
    case 'memory':
    case 'undefined':
      return {
        title: `${line}可能${found.kind === 'memory' ? '错误地使用内存' : '出现未定义行为'}`,
        detail: `${inChinese(found.failure?.message ?? found.message)}（${who}，${way}）`,
      };
    case 'assertion':
    case 'exception': {
      const title = found.kind === 'assertion' ? `${line}的断言可能失败` : `${line}可能抛出异常`;
      return { title, detail: `${found.failure?.message ?? found.message}（${who}，${way}）` };
    }
    case 'runaway':
      return {
        title: `${line}的循环停不下来`,
        detail: isC
          ? '它会一直循环下去，没有什么能让它停下。'
          : '循环里没有系统调用，其他线程永远得不到运行。用于等待的循环需要调用 sys_sched()。',
      };
    case 'deadlock':
      if (isLoneLoop(found))
        return { title: '程序可能永远绕圈', detail: `它在${chineseLine(found.threads[0])}不断回到同一个状态。` };
      return {
        title: `死锁：${names(found.threads)} 可能永远卡住`,
        detail: `${places(found.threads, '停在')}${found.mayBeIdle ? `（本来就该空转的线程请用 ${isC ? 'TESSERA_DAEMON' : '@daemon'} 标记。）` : ''}`,
      };
    case 'race':
      return {
        title: `${found.racers[0].variable} 上有数据竞争`,
        detail: `${found.racers.map(access).join('，同时 ')}。请用锁保护它${found.isGraded ? '' : '，或声明这是有意的竞争（racy）'}。`,
      };
    case 'livelock':
      return {
        title: `活锁：${names(found.threads) || '线程'} 可能一直运行却永不结束`,
        detail: `${places(found.threads, '反复经过')}其他路径是可以结束的。`,
      };
    case 'invariant':
      return {
        title: `${found.property} 可能被破坏${atThatTime(found.read)}`,
        detail: `${line}的不变式${way}为假。`,
      };
    case 'at_end':
      if (found.failure) return { title: inChinese(found.failure.message), detail: `一次运行${way}这样结束。` };
      return found.neverEnds
        ? {
            title: `${found.property} 无法满足：没有一次运行能结束`,
            detail: `${line}的 @at_end 性质需要一个终止状态。`,
          }
        : {
            title: `${found.property} 可能不成立${found.read.length > 0 ? `：运行结束时 ${values(found.read)}` : ''}`,
            detail: `${line}的 @at_end 性质${way}为假。`,
          };
    case 'unreachable':
      return { title: `${found.property} 永远不为真`, detail: `没有任何状态满足${line}的 @reachable 性质。` };
    case 'starvation': {
      if (found.loopStart === undefined) {
        return {
          title: `${found.property} 可能再也不会为真`,
          detail: `运行${way}结束${atThatTime(found.read)}，${line}的性质为假。`,
        };
      }
      const starving = found.threads.length > 0 ? `：${names(found.threads)} 可能饥饿` : '';
      const loop = `即使每个${found.threads.some((it) => it.obstacle) ? '未阻塞的' : ''}线程都轮得到，第 ${found.loopStart + 1} 到 ${trace.length} 步仍可无限重复${atThatTime(found.read)}。`;
      return { title: `${found.property} 可能永远为假${starving}`, detail: loop + places(found.threads, '始终过不了') };
    }
  }
}

export function unsupported({ message, ...at }: Omit<Unsupported, 'trace'>): Explanation {
  const need = lacksInput(message) ? '需要读取输入' : '用到了 Tessera 尚不支持的功能';
  return { title: `${chineseLine(at)}${need}`, detail: withAdvice(message, 'zh') };
}

const PROBLEMS: Record<Problem['code'], string> = {
  syntax: '语法错误',
  unsupported: '不支持的写法',
  character: '代码中有无法识别的字符',
  empty: '模型是空的',
  limit: '超出限制',
  'no-main': '没有任何代码运行',
  'undefined-parameter': '参数还没有值',
  'unknown-define': '未知的参数',
  option: '选项无法使用',
  time: '时间已到',
  'top-level': '顶层代码抛出了异常',
};

function problemDetail({ code, message, name = '' }: Problem): string {
  switch (code) {
    case 'character': {
      const point = name.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0');
      return [...name].length === 1
        ? `代码中出现了“${name}”（U+${point}）。字符串和注释之外请使用半角的标点和空格。`
        : message;
    }
    case 'empty':
      return '模型从 def main(): 开始运行，请定义这个函数。';
    case 'no-main':
      return '文件只有定义，没有运行任何代码。请在顶层调用其中的函数，或定义 main()（注意拼写）。';
    case 'undefined-parameter':
      return `模型用到了 ${name}，但没有定义它。请在编辑器上方填写它的值。`;
    case 'unknown-define':
      return `模型中没有出现 ${name}。`;
    default:
      return isCompileError(message) ? inChinese(message) : message;
  }
}

export function problem(found: Problem): Explanation {
  const { code, line, file, message } = found;
  const what = code === 'syntax' && isCompileError(message) ? '编译错误' : PROBLEMS[code];
  return {
    title: line === undefined ? what : `${chineseLine({ line, file })}：${what}`,
    detail: problemDetail(found),
  };
}
