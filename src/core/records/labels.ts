import type { Translate } from '../language.ts'
import { KIND_TABLE } from './kinds.ts'
import { type Chapter, KINDS, type Kind, type Memory, type Rec } from './schema.ts'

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

export const libraryTypeLabels = (t: Translate): Record<Rec<'library'>['type'], string> => ({
  meme: t('梗', 'In-joke'),
  knowledge: t('知识', 'Knowledge'),
  reference: t('资料', 'Reference'),
  note: t('笔记', 'Note'),
  lore: t('世界书', 'Lore'),
})

export const kindLabels = (t: Translate): Record<Kind, string> =>
  Object.fromEntries(KINDS.map((kind) => [kind, t(...KIND_TABLE[kind].label)])) as Record<Kind, string>
