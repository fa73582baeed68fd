import type { ComponentChildren } from 'preact'
import { chapterLabels, libraryTypeLabels, memoryTypeLabels } from '../../src/core/records/labels.ts'
import type { Kind, Rec } from '../../src/core/records/schema.ts'
import { t } from '../data/index.ts'
import { Columns, Field, Picture, Select, Setting, Switch, TextField } from '../ui/index.ts'
import { DateFields } from './date-fields.tsx'
import type { Controls } from './fields.tsx'
import { LineFields } from './line-fields.tsx'

export type Editor<K extends Kind> = (record: Rec<K>, controls: Controls<Rec<K>>) => ComponentChildren

export const noteTypeLabels = (): Record<Rec<'note'>['type'], string> => ({
  inbox: t('随手记', 'Inbox'),
  task: t('待办', 'Tasks'),
  idea: t('点子', 'Ideas'),
})

export const doneLabel = ({ type }: Rec<'note'>): string =>
  ({ inbox: t('已整理', 'Sorted'), task: t('已完成', 'Done'), idea: t('用过了', 'Used') })[type]

const importanceLabels = (): Record<string, string> => ({
  1: t('琐事', 'Trivial'),
  2: t('不太重要', 'Minor'),
  3: t('一般', 'Ordinary'),
  4: t('重要', 'Important'),
  5: t('非常重要', 'Vital'),
})

const cueTip = (): string =>
  t(
    '别名、近义词之类，只用来帮忙找到它，不会发给模型。',
    'Aliases and related words that help find it; never sent to the model.',
  )

export const memoryEditor: Editor<'memory'> = (memory, { save, text, words, choice, flag }) => (
  <>
    {text('text', t('内容', 'Text'), { rows: 2, autofocus: true })}
    <Columns>
      {choice('type', t('类型', 'Type'), memoryTypeLabels(t))}
      {choice('chapter', t('章节', 'Chapter'), chapterLabels(t))}
      <Field
        label={t('重要程度', 'Importance')}
        tip={t(
          '越重要，淡忘得越慢；非常重要的不会淡忘。',
          'The more important, the more slowly it fades. A vital one never does.',
        )}
      >
        <Select<string>
          value={String(Math.round(memory.importance))}
          options={importanceLabels()}
          onChange={(level) => save({ importance: Number(level) })}
        />
      </Field>
    </Columns>
    <Columns>
      {words('tags', t('标签', 'Tags'))}
      {words('entities', t('提到的人和事', 'People and things'))}
    </Columns>
    {text('cue', t('搜索线索', 'Search cue'), { tip: cueTip() })}
    <DateFields when={memory} onChange={save} />
    {flag(
      'pinned',
      t('钉住', 'Pinned'),
      t('钉住的记忆永不淡忘，每段新对话开场都会想起。', 'It never fades, and every new conversation opens with it.'),
    )}
    <LineFields memory={memory} save={save} flag={flag} />
  </>
)

export const libraryEditor: Editor<'library'> = (item, { save, text, words, choice }) => {
  const rule = (field: 'disabled' | 'constant', label: string, tip: string): JSX.Element => (
    <Setting label={label} tip={tip}>
      <Switch
        value={item.lore?.[field] ?? false}
        onChange={(value) => save({ lore: { ...item.lore, [field]: value } })}
      />
    </Setting>
  )
  return (
    <>
      {text('title', t('标题', 'Title'), { autofocus: true })}
      {text('text', t('内容', 'Text'), { rows: 5 })}
      <Columns>
        {choice('type', t('类型', 'Type'), libraryTypeLabels(t))}
        {text('url', t('来源链接', 'Source link'), { placeholder: 'https://' })}
      </Columns>
      <Columns>
        {words('tags', t('标签', 'Tags'))}
        {words(
          'keys',
          t('触发词', 'Trigger keys'),
          t(
            '聊天里出现其中一个词，角色就会想起这一条。',
            'When one of these comes up in the chat, the character is given this item.',
          ),
        )}
      </Columns>
      {(item.type === 'lore' || item.lore || item.keys.length > 0) && (
        <>
          {rule(
            'constant',
            t('始终带上', 'Always included'),
            t('不等触发词，直接写进人物卡。', 'It joins the card without waiting for a key.'),
          )}
          {rule(
            'disabled',
            t('停用', 'Switched off'),
            t('内容保留，但不再被触发。', 'It is kept, but no longer triggered.'),
          )}
        </>
      )}
    </>
  )
}

const noDay = (): Promise<never> => Promise.reject(new Error(t('请选一个日期', 'pick a date')))

export const diaryEditor: Editor<'diary'> = (entry, { save, text, words }) => (
  <>
    <Columns>
      {text('title', t('标题', 'Title'))}
      <Field label={t('日期', 'Day')}>
        <TextField type="date" value={entry.day} onSave={(day) => (day ? save({ day }) : noDay())} whenDone />
      </Field>
    </Columns>
    {text('text', t('内容', 'Text'), {
      rows: 9,
      autofocus: true,
      placeholder: t('可以用 Markdown', 'Markdown works here'),
    })}
    <Columns>
      {words('tags', t('标签', 'Tags'))}
      {text('cue', t('搜索线索', 'Search cue'), { tip: cueTip() })}
    </Columns>
  </>
)

export const stickerEditor: Editor<'sticker'> = (sticker, { text, words }) => [
  <Picture key="picture" hash={sticker.picture} alt={sticker.name} size={180} />,
  text('name', t('名字', 'Name'), { autofocus: true }),
  words(
    'tags',
    t('标签', 'Tags'),
    t('角色看不到图，只凭名字和标签来挑。', "The character can't see it, and picks by name and tags."),
  ),
]

export const noteEditor: Editor<'note'> = (note, { text, choice, flag }) => [
  text('text', t('内容', 'Text'), { rows: 2, autofocus: true }),
  choice('type', t('放在', 'Kept in'), noteTypeLabels()),
  flag('done', doneLabel(note)),
]
