import type { Translate } from '../language.ts'
import { lunarDateOf, lunarName } from '../lunar.ts'
import { daysBetween } from '../time.ts'
import { KIND_TABLE } from './kinds.ts'
import { type Chapter, KINDS, type Kind, type Memory, type Rec } from './schema.ts'
import type { Settings } from './settings.ts'

export const chapterLabels = (t: Translate): Record<Chapter, string> => ({
  self: t('我是谁', 'Who I am'),
  voice: t('我怎么说话', 'How I talk'),
  you: t('你是谁', 'Who you are'),
  story: t('我们的来路', 'How we got here'),
  promises: t('我们的约定', 'Our promises'),
  moments: t('难忘的时刻', 'Moments'),
  together: t('相处之道', 'How to get along'),
  works: t('一起做的东西', 'What we made'),
})

export const memoryTypeLabels = (t: Translate): Record<Memory['type'], string> => ({
  fact: t('事实', 'Fact'),
  preference: t('喜好', 'Preference'),
  promise: t('约定', 'Promise'),
  decision: t('决定', 'Decision'),
  question: t('悬而未决', 'Open question'),
  lesson: t('教训', 'Lesson'),
  moment: t('瞬间', 'Moment'),
})

export function distanceLabel(day: string, today: string, t: Translate): string {
  const days = daysBetween(today, day)
  const span = Math.abs(days) === 1 ? '1 day' : `${Math.abs(days)} days`
  if (days === 0) return t('就是今天', 'today')
  return days > 0 ? t(`还有 ${days} 天`, `in ${span}`) : t(`已过去 ${-days} 天`, `${span} ago`)
}

/** Such as 每年农历八月十五. */
export function repeatLabel({ due, repeats }: Pick<Memory, 'due' | 'repeats'>, t: Translate): string | false {
  if (!due || !repeats) return false
  const date = repeats === 'lunar' && lunarDateOf(due)
  if (!date) return t('每年', 'yearly')
  return t(
    `每年农历${lunarName(date)}`,
    `yearly on lunar ${date.isLeapMonth ? 'leap ' : ''}month ${date.month}, day ${date.day}`,
  )
}

/** A memory's date as it is stored. One that repeats is named without a year, which may be any. */
export function dueLabel(memory: Memory, t: Translate, format = (day: string): string => day): string | false {
  const { due, time, repeats } = memory
  if (!due) return false
  const when = repeats ? [repeatLabel(memory, t), repeats === 'yearly' && due.slice(5), time] : [format(due), time]
  const text = when.filter(Boolean).join(' ')
  return repeats ? text : t(`${text} 到期`, `due ${text}`)
}

export const libraryTypeLabels = (t: Translate): Record<Rec<'library'>['type'], string> => ({
  meme: t('梗', 'In-joke'),
  knowledge: t('知识', 'Knowledge'),
  reference: t('资料', 'Reference'),
  note: t('笔记', 'Note'),
  lore: t('世界书', 'Lore'),
})

export const kindLabels = (t: Translate): Record<Kind, string> =>
  Object.fromEntries(KINDS.map((kind) => [kind, t(...KIND_TABLE[kind].label)])) as Record<Kind, string>

export const settingLabels = (t: Translate): Record<keyof Settings, string> => ({
  enabled: t('总开关', 'Master switch'),
  notes: t('自动回忆', 'Automatic recall'),
  tools: t('让角色自己动手', 'Tools for the character'),
  fadeThreshold: t('清晰度低于多少算淡忘（%）', 'Faded below this clarity (%)'),
  recallCount: t('每轮最多想起几条', 'Most memories recalled per turn'),
  openingTokens: t('开场回忆的篇幅（token）', 'Portrait budget (tokens)'),
  recallTokens: t('每轮回忆的篇幅（token）', 'Recall note budget (tokens)'),
  nudge: t('提醒角色整理随手记', 'Nudge about the inbox'),
  nudgeIdleHours: t('闲置多久后提醒（小时）', 'After being idle for (hours)'),
  nudgeGapMinutes: t('两次提醒至少间隔（分钟）', 'At most once in (minutes)'),
  promptOrder: t('人物卡在提示词里的位置', "The card's place in the prompt"),
  reflect: t('聊完自动整理', 'Reflect after chats'),
  dailyCalls: t('每天最多调用几次', 'Most calls a day'),
  nightlyDiary: t('每晚写日记', 'Nightly diary'),
  defaultCard: t('新对话默认用哪张卡', 'Card for new conversations'),
  workspaceCards: t('各工作区默认用哪张卡', 'Card for each workspace'),
  reflectModel: t('整理用的模型', 'Model that reflects'),
  nightlyTime: t('每晚几点写日记', 'Time of the nightly diary'),
  maskPersonal: t('遮盖个人信息', 'Masking of personal details'),
  maskNames: t('遮盖别人的名字', "Masking of other people's names"),
  maskPatterns: t('还要遮掉的词', 'More to mask'),
  vaultDir: t('Markdown 文件夹的位置', "The Markdown vault's folder"),
  repository: t('代码仓库', 'Repository'),
})
