import type { ComponentChildren } from 'preact'
import { lineOfStory, type Story, storyName } from '../../src/core/memory/lines.ts'
import { weightTitle } from '../../src/core/prompt/weights.ts'
import { chapterLabels, dueLabel, libraryTypeLabels, memoryTypeLabels } from '../../src/core/records/labels.ts'
import type { Kind, Rec } from '../../src/core/records/schema.ts'
import { rulesOf, textOf } from '../../src/core/records/schema.ts'
import type { Row } from '../../worker/contract.ts'
import { formatDate, t, workspaceName } from '../data/index.ts'
import { Link, Picture } from '../ui/index.ts'
import type { Editor } from './editors.tsx'
import { diaryEditor, libraryEditor, memoryEditor, noteEditor, stickerEditor } from './editors.tsx'
import { fromMatch } from './matched.tsx'

const EXCERPT = 400

/** How the panel shows one kind of record. With nothing set, it is its text, which can be deleted and restored. */
interface Look<K extends Kind> {
  /** The fields that a user can change. */
  editor?: Editor<K>
  /** Stands for both its title and its text. */
  name?: (record: Rec<K>) => string
  badges?: (record: Rec<K>) => (string | false | null | undefined)[]
  /** In its row, these stand before the text and after the small print. */
  lead?: (record: Rec<K>) => ComponentChildren
  trail?: (record: Rec<K>) => ComponentChildren
  author?: (record: Rec<K>) => string
  /** Its list is filtered by these fields and by tag, and offers import and export. */
  filters?: () => Partial<Record<'type' | 'chapter', Record<string, string>>>
  /** The English for all of them, where that is not the kind's label. */
  plural?: string
  /** Shown in its dialog while there are no earlier versions. */
  noHistory?: () => string
  /** It is pinned, reviewed and forgotten, and can be restored once faded or superseded. */
  fades?: true
}

const speakerOf = ({ speaker }: Rec<'message'>): string =>
  speaker === 'user' ? t('你', 'You') : speaker === 'assistant' ? t('角色', 'Character') : speaker

const nameOfStory = (story: Story): string => storyName(lineOfStory(story), story, t)

/** A row for each of core's kinds, in the order in which search offers them. */
const LOOKS: { [K in Kind]: Look<K> } = {
  card: { noHistory: () => t('还没有历史版本。', 'No earlier versions yet.') },
  entry: { editor: (_, { text }) => [text('title', t('标题', 'Title')), text('text', t('内容', 'Text'), { rows: 4 })] },
  weight: { name: (weight) => weightTitle(weight, t) },
  memory: {
    editor: memoryEditor,
    badges: (memory) => [
      memoryTypeLabels(t)[memory.type],
      memory.story && t('剧情', 'Story'),
      dueLabel(memory, t, formatDate),
    ],
    filters: () => ({ type: memoryTypeLabels(t), chapter: chapterLabels(t) }),
    plural: 'memories',
    fades: true,
  },
  diary: { editor: diaryEditor, filters: () => ({}) },
  message: {
    editor: (_, { text }) => text('text', t('内容', 'Text'), { rows: 2 }),
    badges: (message) => [speakerOf(message)],
    author: speakerOf,
  },
  library: {
    editor: libraryEditor,
    badges: ({ type, lore }) => [libraryTypeLabels(t)[type], lore?.disabled && t('已停用', 'Switched off')],
    trail: ({ url }) => url && <Link url={url}>{URL.parse(url)?.host || url}</Link>,
    filters: () => ({ type: libraryTypeLabels(t) }),
  },
  story: { name: nameOfStory, editor: (_, { text }) => text('name', t('名字', 'Name'), { autofocus: true }) },
  recap: {
    editor: (_, { text }) => text('text', t('内容', 'Text'), { rows: 6, autofocus: true }),
    badges: ({ by }) => [by === 'user' && t('你改的', 'Yours')],
  },
  note: { editor: noteEditor },
  sticker: {
    editor: stickerEditor,
    lead: ({ picture }) => <Picture hash={picture} alt="" size={44} />,
    filters: () => ({}),
    plural: 'stickers',
  },
  settings: {},
}

export const lookOf = ({ kind }: { kind: Kind }): Look<Kind> => LOOKS[kind] as Look<Kind>

export const SEARCHED = (Object.keys(LOOKS) as Kind[]).filter((kind) => rulesOf({ kind }).searched)

/** The start of a record's text, for a row; its dialog has the whole. */
/** With `words`, it starts near the first of them. */
export function excerptOf(record: Rec, words: string[] = []): string {
  const text = fromMatch(lookOf(record).name?.(record) ?? textOf(record), words)
  return text.length > EXCERPT ? `${text.slice(0, EXCERPT).toWellFormed()}…` : text
}

/** The words for a record that is no longer simply there. */
export function stateLabel({ record, state }: Row): string | undefined {
  const { fades } = lookOf(record)
  return {
    current: undefined,
    faded: t('已淡忘', 'Faded'),
    superseded: fades && t('已被取代', 'Superseded'),
    unsure: t('待确认', 'Unconfirmed'),
    silenced: t('角色不再想起', 'No longer recalled'),
    forgotten: fades ? t('已忘掉', 'Forgotten') : t('已删除', 'Deleted'),
    elsewhere: t('在另一个故事里', 'In another story'),
    aside: t('在搁下的分支里', 'In a branch set aside'),
    'story-trashed': t('故事已删除', 'Its story was deleted'),
    withdrawn: t('随恢复或撤销移走', 'Removed by a restore or undo'),
  }[state]
}

export const lineLabel = ({ line }: Row): string | undefined =>
  line && ('story' in line ? nameOfStory(line.story) : workspaceName(line.project))
