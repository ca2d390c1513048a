/** What the engine says of a C program or of a harness, in Chinese. What no rule knows stays English, as gcc's rarer messages do. */

type Rule = [RegExp, string];

/** The first that matches gives the sentence. */
const SENTENCES: Rule[] = [
  [/^(.+) returns (.+), and the specification allows only (.+)$/, '$1 返回了 $2，而规约只允许 $3'],
  [/^the harness exits with status (\d+)$/, '测试程序以状态 $1 退出'],
  [/^the harness is killed by (\w+)$/, '测试程序被 $1 终止'],
  [/^(.+) through a null pointer$/, '$1时用到了空指针'],
  [/^(.+) at (0x\w+), where there is no object$/, '$1时访问了地址 $2，那里没有任何对象'],
  [
    /^(.+) out of bounds, at byte (\S+) of (.+), which has (\d+)$/,
    '$1时越界：访问的是 $3 的第 $2 字节，而它只有 $4 字节',
  ],
  [
    /^(.+) out of bounds, at bytes (\S+) to (\S+) of (.+), which has (\d+)$/,
    '$1时越界：访问的是 $4 的第 $2 到 $3 字节，而它只有 $5 字节',
  ],
  [/^(\S+) depends on a value that was never set, from (.+)$/, '$1 依赖一个未初始化的值，它来自 $2'],
  [/^(\S+) depends on a value that was never set$/, '$1 依赖一个未初始化的值'],
  [/^(\S+) is given a pointer to byte (\S+) of (.+)$/, '传给 $1 的指针指向 $3 的第 $2 字节'],
  [/^(\S+) is given (.+), which it did not allocate$/, '传给 $1 的是 $2，它不是动态分配的'],
  [/^(\S+) is given (.+)$/, '传给 $1 的是 $2'],
  [/^(\S+ (?:reads|writes).*?) in (.+)$/, '$1时访问的是 $2'],
  [/^it calls a null pointer$/, '调用了空指针'],
  [/^it calls a pointer to what is no function$/, '调用的指针不指向函数'],
  [/^(.+) overflows an? (\w+)$/, '$1 超出了 $2 的范围'],
  [/^(.+) divides by zero$/, '$1 的除数为零'],
  [/^a number of (\d+) bits is shifted by (\S+)$/, '把 $1 位的数移动了 $2 位'],
  [/^it unlocks a mutex that it does not hold$/, '释放了自己并未持有的互斥锁'],
  [/^it unlocks a read-write lock that it does not hold$/, '释放了自己并未持有的读写锁'],
  [/^it waits on a condition with a mutex that it does not hold$/, '等待条件变量时并未持有互斥锁'],
  [/^it gets to (.+)$/, '执行到了 $1'],

  [/^error: expected ('.+?').*, found end of input$/, '缺少 $1，但文件已经结束'],
  [/^error: expected ('.+?').*, found (?:\w+ )*(.+)$/, '在 $2 之前缺少 $1'],
  [/^error: expected expression, found (?:\w+ )*('.+')$/, '在 $1 之前缺少表达式'],
  [/^error: use of undeclared (?:identifier|label) (.+)$/, '$1 没有声明'],
  [/^error: (.+) is not declared as a variable$/, '$1 没有声明为变量'],
  [/^error: no member named (.+) in (.+)$/, '$2 中没有成员 $1'],
  [/^error: member reference type (.+) is not a pointer.*/, "$1 不是指针，是否应该用 '.'？"],
  [/^error: member reference base type (.+) is not a structure or union$/, '$1 不是结构体或联合体'],
  [/^error: too \w+ arguments to function call, expected (\d+), have (\d+)$/, '函数需要 $1 个参数，这里给了 $2 个'],
  [/^error: redefinition of (.+)$/, '$1 被重复定义'],
  [/^error: (.+) is defined in more than one file$/, '$1 在多个文件中都有定义'],
  [/^error: conflicting types for (.+)$/, '$1 的类型与先前的声明不一致'],
  [/^error: missing terminating (.) character$/, '缺少结尾的 $1'],
  [/^error: unterminated comment$/, '注释没有结束'],
  [/^error: (?:expression|array type .+) is not assignable$/, '不能给它赋值'],
  [/^error: cannot assign to variable (.+) with const-qualified type$/, '$1 是 const，不能赋值'],
  [/^error: cannot initialize (.+), of type (.+), with an expression of type (.+)$/, '不能用 $3 初始化类型为 $2 的 $1'],
  [/^error: indirection requires pointer operand \((.+) invalid\)$/, '* 只能用于指针，不能用于 $1'],
  [/^error: variable (.+) has incomplete type (.+)$/, '$1 的类型 $2 没有定义'],
];

/** Each in turn, on the parts of that sentence. */
const PHRASES: Rule[] = [
  [/\bline (\d+) of ([^\s,)]+)/g, '$2 第 $1 行'],
  [/\bline (\d+)/g, '第 $1 行'],
  [/the block allocated at (.+? 行)/, '$1分配的内存块'],
  [/the mapping made at (.+? 行)/, '$1建立的映射'],
  [/ \(declared at (.+? 行)\)/, '（声明于$1）'],
  [/, which was freed at (.+)/, '，它已在$1被释放'],
  [/, which was unmapped at (.+)/, '，它已在$1被解除映射'],
  [/, which went out of scope at (.+)/, '，它的作用域已在$1结束'],
  [/, which is read-only/, '，它是只读的'],
  [/a string literal/, '字符串字面量'],
  [/a compound literal/, '复合字面量'],
  [/a temporary/, '临时对象'],
  [/the library's own data/, '库函数内部的数据'],
  [/^(\S+) reads(.*?)时/, '$1 读$2 时'],
  [/^(\S+) writes(.*?)时/, '$1 写$2 时'],
  [/^it /, '程序 '],
  [/(?<=[\p{Script=Han}）]) (?=\p{Script=Han})/gu, ''],
];

export function inChinese(message: string): string {
  const rule = SENTENCES.find(([pattern]) => pattern.test(message));
  return rule ? PHRASES.reduce((text, phrase) => text.replace(...phrase), message.replace(...rule)) : message;
}
