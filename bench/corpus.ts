import type { Chapter, Draft, Memory } from '../src/core/records/schema.ts'
import { DAY, iso, MINUTE } from '../src/core/time.ts'

type Language = 'zh' | 'en'
type Slot = 'person' | 'place' | 'thing' | 'food' | 'activity' | 'feeling' | 'when' | 'work'
export type CorpusDraft = Draft<'message' | 'memory' | 'diary'>

/** Per slot, the real words that lead its Zipf distribution; invented names make up the long tail. */
const WORDS: Record<Language, Record<Slot, string>> = {
  zh: {
    person: '妈妈 小林 阿哲 外婆 姐姐 老周 苏苏 王老师 爸爸 陈医生 小满 房东 表弟 阿宁',
    place: '公司 西湖 图书馆 杭州 老家 菜市场 成都 健身房 海边 植物园 京都 夜市 美术馆 青岛',
    thing: '大提琴 相机 自行车 多肉 围巾 键盘 手账 台灯 耳机 拼图 雨伞 猫爬架 胶片 帐篷',
    food: '芒果 火锅 咖啡 小笼包 桂花糕 螺蛳粉 奶茶 饺子 草莓 烤红薯 酸菜鱼 蛋糕 豆浆 粽子',
    activity: '跑步 做饭 练琴 加班 看电影 爬山 画画 游泳 写论文 搬家 露营 学日语 拍照 逛书店',
    feeling: '开心 累 紧张 踏实 难过 期待 烦躁 感动 孤单 放松',
    when: '今天 昨天 周末 上周 早上 晚上 下个月 去年冬天 小时候 放假的时候',
    work: '小王子 红楼梦 三体 千与千寻 活着 星际穿越 围城 海街日记',
  },
  en: {
    person: 'Mom Lin Oliver Grandma Maya Sam Priya Noah Dad Elena Theo Hannah',
    place: 'Lisbon Brooklyn Kyoto Oxford Seattle Berlin Yosemite Dublin Toronto Chinatown',
    thing: 'cello camera bicycle cactus scarf keyboard notebook lamp puzzle umbrella tent telescope',
    food: 'mango coffee ramen pancakes dumplings curry tacos cheesecake risotto oysters',
    activity: 'running cooking hiking painting swimming studying camping gardening knitting climbing',
    feeling: 'happy tired nervous calm sad excited restless grateful lonely proud',
    when: 'today yesterday tonight recently twice again lately',
    work: 'Dune Middlemarch Totoro Hamlet Arrival Beloved Casablanca',
  },
}

const CLAUSES: Record<Language, string[]> = {
  zh: [
    '{when}和{person}去了{place}',
    '{person}说{place}的{food}特别好吃',
    '我最近一直在{activity}，有点{feeling}',
    '{when}在{place}买了一个{thing}',
    '你还记得{person}送我的{thing}吗',
    '刚看完《{work}》，心里很{feeling}',
    '要不要约{person}一起{activity}',
    '{place}下雨了，只好在家{activity}',
    '听起来{person}很在意那个{thing}',
    '下次路过{place}可以试试{food}',
    '{person}推荐的《{work}》比想象中好看',
    '因为{activity}忘了吃{food}',
  ],
  en: [
    'I went to {place} with {person} {when}',
    '{person} says the {food} in {place} is worth the trip',
    'I have been {activity} a lot and feel {feeling}',
    'we found a second-hand {thing} near {place}',
    'do you remember the {thing} that {person} gave me',
    'finishing {work} left me {feeling}',
    'maybe {person} would like to go {activity}',
    'it sounds as if {person} really cares about that {thing}',
    'next time you pass {place}, try the {food}',
  ],
}

const FACTS: [Chapter, Memory['type'], zh: string, en: string][] = [
  ['you', 'preference', '喜欢{place}的{food}，每次去都要点', 'Loves the {food} in {place}'],
  ['you', 'fact', '{person}住在{place}，平时爱{activity}', '{person} lives in {place} and enjoys {activity}'],
  ['story', 'fact', '{when}在{place}开始{activity}', 'Took up {activity} in {place}'],
  ['promises', 'promise', '答应陪{person}去{place}{activity}', 'Promised to go {activity} with {person}'],
  ['moments', 'moment', '收到{person}送的{thing}，很{feeling}', 'Felt {feeling} when {person} brought a {thing}'],
  ['together', 'moment', '我们聊《{work}》聊到深夜，还说起{person}', 'We talked about {work} and {person} until late'],
  [
    'works',
    'decision',
    '决定给{thing}写一篇小文，投给{place}的杂志',
    'Decided to write about the {thing} from {place}',
  ],
  ['self', 'lesson', '说到{person}时，我应该先听完再给建议', 'When {person} comes up, I should listen first'],
  ['voice', 'preference', '聊{activity}的时候，语气可以轻松一点', 'Keep it light when we talk about {activity}'],
]

const SYLLABLES =
  'ba ke li mo nu ra se ti vo wen dar fel gin hol jun kor lam mer nis pol quin ros sul tan ver zel'.split(' ')
const TAIL = 40_000
const CHINESE_SHARE = 0.7

/** The 3,755 everyday characters that open GB 2312. */
const CHARACTERS = new TextDecoder('gbk').decode(
  Uint8Array.from(Array.from({ length: 3755 }, (_, i) => [0xb0 + Math.floor(i / 94), 0xa1 + (i % 94)]).flat()),
)

/** Numbers from 0 up to 1, the same for the same seed. */
export function seeded(seed: number): () => number {
  let state = seed
  return () => {
    state = (state + 0x9e3779b9) | 0
    let mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad)
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97)
    return ((mixed ^ (mixed >>> 15)) >>> 0) / 2 ** 32
  }
}

function invent(language: Language, slot: Slot, rank: number): string {
  const random = seeded(rank * 131 + slot.charCodeAt(0) * 7 + slot.charCodeAt(1))
  const from = language === 'zh' ? CHARACTERS : SYLLABLES
  const length = 2 + Math.floor(random() * 2) + Number(language === 'en')
  return Array.from({ length }, () => from[Math.floor(random() * from.length)]).join('')
}

class Writer {
  readonly random: () => number
  readonly #tail: number
  /** The people and places of the last text. */
  names: string[] = []

  constructor(seed: number, tail: number) {
    this.random = seeded(seed)
    this.#tail = tail
  }

  pick<T>(items: readonly T[]): T {
    return items[Math.floor(this.random() * items.length)] as T
  }

  language(): Language {
    return this.random() < CHINESE_SHARE ? 'zh' : 'en'
  }

  fill(template: string, language: Language): string {
    this.names = []
    return template.replace(/\{(\w+)\}/g, (_, slot: Slot) => {
      const word = this.#word(language === 'zh' && this.random() < 0.03 && slot === 'thing' ? 'en' : language, slot)
      if (slot === 'person' || slot === 'place') this.names.push(word)
      return word
    })
  }

  prose(language: Language, clauses: number): string {
    const parts = Array.from({ length: clauses }, () => this.fill(this.pick(CLAUSES[language]), language))
    if (language === 'zh') return parts.join('，') + (parts.at(-1)?.endsWith('吗') ? '？' : '。')
    return parts
      .map((part) => `${part[0]?.toUpperCase()}${part.slice(1)}${part.startsWith('do ') ? '?' : '.'}`)
      .join(' ')
  }

  message(language: Language): string {
    return this.prose(language, 1 + Math.floor(this.random() * 3))
  }

  #word(language: Language, slot: Slot): string {
    const real = WORDS[language][slot].split(' ')
    const size = real.length + (slot === 'when' || slot === 'feeling' ? 0 : this.#tail)
    const rank = Math.floor((size + 1) ** this.random()) - 1
    return real[rank] ?? invent(language, slot, rank)
  }
}

export interface CorpusOptions {
  seed?: number
  card?: string
  /** When the last record is made. */
  now?: number
  /** Real words only, for screenshots. The vocabulary is then far smaller than a real store's. */
  readable?: boolean
  /** The share of records that are memories. One in a hundred is a diary entry, and the rest are messages. */
  memories?: number
}

/** `count` drafts for `create`, oldest first, spread over up to five years. */
export function corpus(count: number, options: CorpusOptions = {}): CorpusDraft[] {
  const { seed = 1, card = 'card', now = Date.UTC(2027, 0, 1), readable = false, memories = 0.15 } = options
  const writer = new Writer(seed, readable ? 0 : TAIL)
  const span = Math.min(5 * 365, 30 + count / 10) * DAY
  const drafts: CorpusDraft[] = []
  while (drafts.length < count) {
    const language = writer.language()
    const thread = `thread-${seed}-${drafts.length}`
    const end = Math.min(count, drafts.length + 6 + Math.floor(writer.random() * 40))
    const start = now - span * (1 - end / count) - 46 * MINUTE
    for (let order = 0, turn = 0; drafts.length < end; order++) {
      const base = { id: `r${seed}-${drafts.length}`, card, thread, at: iso(start + order * MINUTE) }
      const roll = writer.random()
      if (roll < memories) {
        const [chapter, type, zh, en] = writer.pick(FACTS)
        const text = writer.fill(language === 'zh' ? zh : en, language)
        const importance = 1 + Math.floor(writer.random() * 5)
        drafts.push({ ...base, kind: 'memory', text, chapter, type, importance, entities: writer.names })
      } else if (roll < memories + 0.01) {
        const title = writer.fill('{place}', language)
        drafts.push({ ...base, kind: 'diary', day: base.at.slice(0, 10), title, text: writer.prose(language, 12) })
      } else {
        const speaker = turn++ % 2 === 0 ? 'user' : 'assistant'
        drafts.push({ ...base, kind: 'message', speaker, order, text: writer.message(language) })
      }
    }
  }
  return drafts
}

/** Whole chat messages in the corpus's vocabulary, as automatic recall asks them. */
export function queries(count: number, seed = 2): string[] {
  const writer = new Writer(seed * 7919, TAIL)
  return Array.from({ length: count }, () => writer.message(writer.language()))
}

/** Writes texts of so many clauses, in Chinese or English. */
export function proseWriter(seed: number): (isChinese: boolean, clauses: number) => string {
  const writer = new Writer(seed, TAIL)
  return (isChinese, clauses) => writer.prose(isChinese ? 'zh' : 'en', clauses)
}
