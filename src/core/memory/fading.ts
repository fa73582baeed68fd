import type { Change } from '../records/edit.ts'
import type { Memory, Patch, Rec } from '../records/schema.ts'
import { DAY, iso } from '../time.ts'

/** Days of strength by importance. At the default threshold, 1 fades in two weeks and 4 lasts over two years. */
const FIRST_STRENGTH = [6, 20, 60, 400, 800]
/** News goes stale, but what they can't stand and what helps them still hold years later. */
const TRAIT_STRENGTH = 5
const MOST_STRENGTH = 36_500
const REVIEWS_KEPT = 20
/** A review of a wholly faded memory multiplies its strength by one plus this. */
const GAIN = { full: 2, weak: 0.5 }

const IMPORTANCE = { ordinary: 3, vital: 5 }

const KIN = {
  zh: '爸爸?|妈妈?|父亲|母亲|儿子|女儿|老公|老婆|丈夫|妻子|哥哥?|姐姐?|弟弟?|妹妹?|爷爷|奶奶|外公|外婆|姥姥|姥爷',
  en: 'mother|mom|mum|father|dad|son|daughter|husband|wife|brother|sister|grand(?:mother|father|ma|pa)',
}
/** 我叫了外卖 and 妈妈叫我回家 name nobody. */
const CALLED = '叫(?![了过着我你他她它醒外车的]|对方)'
const ESSENTIALS = new RegExp(
  [
    `^(?:我|对方|用户)${CALLED}|(?:我|对方|用户)的?(?:名字|全名|真名|本名)[是叫]|(?:my|user's|their) (?:full |real )?name is`,
    '过敏|過敏|确诊|患有|糖尿病|高血压|哮喘|癫痫|心脏病|抑郁症|焦虑症|allerg|diagnosed|diabet|asthma|epilep',
    `(?<![师学])(?:${KIN.zh})(?:${CALLED}|的名字|.{0,6}(?:去世|过世))|有[一两三]?个(?:${KIN.zh})`,
    `\\b(?:${KIN.en})(?:'s name| is (?:called|named)| died| passed away)|\\b(?:has|have) an? (?:\\w+ )?(?:${KIN.en})\\b`,
    '(?:难过|伤心|焦虑|低落|崩溃|心情不好)的?时.*(?:别|不要|想要|希望|喜欢|需要|陪)|\\bwhen .{0,20}\\b(?:sad|upset|anxious)\\b',
  ].join('|'),
  'i',
)

const verdicts = new WeakMap<Memory, boolean>()

/** It seems to tell of their name, health or family, or how to comfort them. A wrong guess only keeps something. */
export function isEssential(memory: Memory): boolean {
  const verdict = verdicts.get(memory) ?? (!memory.story && ESSENTIALS.test(memory.text))
  verdicts.set(memory, verdict)
  return verdict
}

/**
 * Whether it stays clear for as long as it is true. Reflection marks such a memory as vital; one that was typed or
 * made by a tool rarely is, so there the words decide. Either fades again once its importance is lowered.
 */
export function isLasting(memory: Memory): boolean {
  const importance = Math.round(memory.importance)
  if (importance < IMPORTANCE.ordinary) return false
  return importance >= IMPORTANCE.vital || Boolean(memory.due && memory.repeats) || isEssential(memory)
}

/** It tells what someone is like, and not what happened. */
export const isTrait = ({ type }: Memory): boolean => type === 'preference' || type === 'lesson'

const firstStrength = (importance: number): number => FIRST_STRENGTH[Math.round(importance) - 1] ?? 0

export function strengthOf(memory: Memory): number {
  return memory.strength ?? firstStrength(memory.importance) * (isTrait(memory) ? TRAIT_STRENGTH : 1)
}

const lastReview = (memory: Memory): number => Date.parse(memory.reviewedAt ?? memory.at)

/** From 1 down towards 0. Computed when read, never stored. */
export function clarity(memory: Memory, now: number): number {
  if (memory.pinned || isLasting(memory)) return 1
  return Math.exp(-Math.max(0, now - lastReview(memory)) / DAY / strengthOf(memory))
}

/** The further a memory had faded, the more a review gives, so repetition alone makes nothing permanent. */
export function review(memory: Memory, now: number, effort: keyof typeof GAIN = 'full'): Patch<'memory'> {
  if (effort === 'weak' && now - lastReview(memory) < DAY) return {}
  const gain = 1 + GAIN[effort] * (1 - clarity(memory, now))
  const strength = Math.min(MOST_STRENGTH, strengthOf(memory) * gain)
  const at = iso(now)
  return { strength, reviewedAt: at, reviews: [...memory.reviews, { at, strength }].slice(-REVIEWS_KEPT) }
}

/** For records that were brought to mind. */
export const weakReviews = (records: Rec[], now: number): Change[] =>
  records.flatMap((record) => (record.kind === 'memory' ? { id: record.id, patch: review(record, now, 'weak') } : []))

/** A new importance scales whatever strength the reviews have earned. */
export function withImportance(memory: Memory, importance: number): Patch<'memory'> {
  const scale = firstStrength(importance) / firstStrength(memory.importance)
  return { importance, strength: memory.strength && Math.min(MOST_STRENGTH, memory.strength * scale) }
}
