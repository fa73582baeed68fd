import { stemmer } from 'stemmer'

const list = (words: string): string[] => words.trim().split(/\s+/)

/** Grammar, greetings and fillers: they say nothing about the subject. */
export const STOP_WORDS = new Set(
  list(`
  a about above after again ago ah all almost along already also although always am an and another any anybody anyone
  anything anyway are around as at aw aww be because been before being below besides between both btw but by bye can
  cannot could d did do does doing done down during each either else even ever every everything for from further gonna
  goodbye got gotta ha had haha hahaha has have having he hehe hello her here hers herself hey hi him himself his hm hmm
  how however i if in into is it its itself just let likely ll lol m many may maybe me might mine more most much must my myself
  no nope nor not nothing now of off oh ok okay on once only onto or other our ours ourselves out over own please pls
  quite rather re really s same shall she should since so some someone something still such sure t than thank thanks
  that the their theirs them themselves then there these they this those though through thx to too toward towards ugh um
  under until up upon us ve very wanna was we well were what whatever when where whether which while who whom whose why
  will with within without would wow ya yay yeah yep yes yet yo you your yours yourself yup
  我们 你们 他们 她们 它们 咱们 自己 大家 这个 那个 这些 那些 这样 那样 这么 那么 这里 那里 这儿 那儿 这种 那种 这次 那次
  什么 怎么 怎样 怎么样 什么样 为什么 为何 如何 哪里 哪儿 哪个 哪些 哪种 多少 多久 是否 是不是 有没有 能不能 可不可以 要不要
  因为 所以 但是 可是 不过 而且 然后 如果 虽然 或者 还是 还有 以及 并且 于是 只是 就是 只要 只有 即使 另外 其他 其它 比如 例如
  可以 可能 应该 能够 已经 正在 一直 一下 一些 一点 一个 一种 一样 一定 一起 一次 有点 有些 有的 没有 不是 不会 不要 不能 不用
  非常 特别 真的 真是 确实 其实 当然 比较 十分 尤其 超级 很多 好多 许多 所有 关于 对于 通过 为了 的话 来着 而已 之类 时候
  你好 您好 哈喽 谢谢 多谢 感谢 好的 好吧 好啊 好呀 对了 是的 再见 拜拜 晚安 早安 午安 请问 没事 没关系 对不起 不客气 收到`),
)

const STOP_CHARS = new Uint8Array(0x10000)
for (const char of '的了着过地得是在有和与及或也都就还又才很太更最挺不没别我你您他她它咱们这那哪谁啥么什怎吗呢吧啊呀哦噢喔嗯哈嘿嗨哇啦嘛哎唉呵嘻呗哟咯把被给让对从向于为以而但且之其所个些一会能要可好来去到上下里请真') {
  STOP_CHARS[char.charCodeAt(0)] = 1
}

/** A character that is grammar when it stands alone. It still counts in a pair, as 上 does in 上海. */
export const isStopChar = (code: number): boolean => STOP_CHARS[code] === 1

/** What a stemmer cannot see: each group starts with the plain form. */
const IRREGULAR = new Map(
  list(`
  become,became begin,began,begun break,broke,broken bring,brought build,built buy,bought catch,caught child,children
  choose,chose,chosen come,came draw,drew,drawn drink,drank,drunk drive,drove,driven eat,ate,eaten fall,fell,fallen
  feed,fed feel,felt fight,fought find,found fly,flew,flown foot,feet forget,forgot,forgotten get,gotten give,gave,given
  go,went,gone,goes grow,grew,grown hear,heard hide,hid,hidden hold,held keep,kept know,knew,known lead,led learn,learnt
  lend,lent lose,lost make,made man,men mean,meant meet,met mouse,mice pay,paid ride,rode,ridden run,ran say,said
  see,saw,seen sell,sold send,sent shoot,shot sing,sang,sung sit,sat sleep,slept speak,spoke,spoken spend,spent
  stand,stood steal,stole,stolen swim,swam take,took,taken teach,taught tell,told think,thought throw,threw,thrown
  tooth,teeth understand,understood wake,woke wear,wore,worn win,won woman,women write,wrote,written
  child,kid,kids mother,mom,mum,moms,mommy,mama father,dad,dads,daddy,papa grandmother,grandma grandfather,grandpa
  photo,pic,pics,picture,pictures,photograph favorite,favourite,fav,fave color,colour,colours movie,film,films
  dog,doggy,pup,pups,puppy,puppies cat,kitten,kittens,kitty bike,bicycle`).flatMap((group) => {
    const [plain = '', ...forms] = group.split(',')
    return forms.map((form) => [form, plain] as const)
  }),
)

const LONGEST_ENGLISH = 30

export function stem(word: string): string {
  return word.length <= LONGEST_ENGLISH && /^[a-z]+$/.test(word) ? stemmer(IRREGULAR.get(word) ?? word) : word
}

/** Words that frame a question about the past and are seldom in its answer. */
const FRAMING = new Set(
  list(`
  according describe discuss happen kind mention recall remember remind say sort talk tell type
  记得 提到 提过 提起 说过 聊过 聊到 聊天 告诉 曾经 以前 之前 当时 上次 发生 知道 觉得 说 聊 讲 提 问`).map(stem),
)

/**
 * Words of any chat or any task. A small store cannot tell by counting that they are common, and sharing one of them
 * is no reason to bring a memory up.
 */
const EVERYDAY = new Set(
  list(`
  able actually afternoon agree alright amazing answer appreciate ask awesome back bad best better big bit brb busy call
  care catch change check cheers come continue cool day different easy end enjoy enough evening exactly excellent explain
  fair feel few find fine first fun funny get give glad go good great guess happy hard hear help hope hour idea interesting
  keep know last late later like little long look lot love luck make mean mind minute moment month morning need never new
  next nice night old one people perfect point pretty problem put question ready right second see seem sense set short show
  simple small soon sorry sound start stop stuff take thing think three time today tomorrow tonight try two understand use
  wait want way week welcome wonderful work worry wrong year yesterday
  absolutely anytime apology basically believe bet cause certainly clear common correct currently definitely detail
  difference exact fact fantastic fast full general hang high hold honestly huh idk important instead large leave less level
  low matter miss normal oops part perhaps possible probably quick real reason rest side slow totally true turn usually
  plan due schedule weather weekend whole away far dude buddy joke twice bored
  api branch button cache compile component container copy database default dependency deploy directory document
  element field folder image import index input interface item key link load message module object open option package
  parse path query refactor replace response save search setting size status system task tool unit upload url
  add app array bug build class code command commit config convert create data debug delete error example fail file
  fix format function generate implement install line list log loop method number output page print program project remove
  rename request result return review run script server sort step string summarize table test text translate update user
  value variable version write
  今天 明天 昨天 今晚 现在 最近 刚才 刚刚 早上 上午 中午 下午 晚上 每天 时间 以后 之后 下次 马上 回头 待会 一会 一会儿 分钟 小时
  喜欢 开心 高兴 快乐 感觉 感到 希望 需要 想要 不错 厉害 有趣 意思 明白 了解 理解 辛苦 麻烦 加油 抱歉 继续 开始 结束 完成 休息
  事情 东西 问题 办法 方法 方式 地方 情况 内容 建议 帮助 帮忙 看看 看到 试试 想想 听说 起来 出来 回来 简单 重要 道理 天气 随便
  原因 如此 不好意思 好意思 好像 也许 大概 估计 肯定 的确 反正 总之 果然 居然 原来 到底 究竟 稍等 等等 算了 差不多 没错 正常 一般
  安排 计划 打算 日子 周末 愉快 顺利 无聊 说法 复杂 建立 查找 第一 第二 第三 吃了 吃饭 睡觉 目前 平时 经常 有时 已 再 先 想 看 做 干 弄 搞 帮 用 写 改 行 定 成 忙 走 回 等 试 找 拿 放 加 换 算 多 少 大 小 人 事 点 次 下 两 三 天
  设置 模块 组件 参数 系统 工具 任务 文档 表格 字段 类型 依赖 部署 编译 调用 返回 输入 打开 关闭 保存 下载 上传 复制 替换 处理
  代码 函数 文件 脚本 程序 项目 测试 运行 错误 报错 修改 修复 删除 添加 安装 配置 数据 列表 变量 接口 命令 目录 页面 版本 格式
  生成 实现 使用 用户 解释 翻译 总结 检查 优化 更新 提交 结果 输出 分析 计算 区别 介绍`).map(stem),
)

export const isFraming = (stemmed: string): boolean => FRAMING.has(stemmed)
export const isEveryday = (stemmed: string): boolean => EVERYDAY.has(stemmed)
