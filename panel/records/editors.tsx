import type { ComponentChildren, JSX } from 'preact'
import { chapterLabels, libraryTypeLabels, memoryTypeLabels } from '../../src/core/records/labels.ts'
import type { Memory, Rec } from '../../src/core/records/schema.ts'
import { t } from '../data/language.ts'
import { Chips } from '../ui/chips.tsx'
import { Select, Switch } from '../ui/controls.tsx'
import { Columns, Field, Setting } from '../ui/layout.tsx'
import { Picture } from '../ui/picture.tsx'
import { TextField } from '../ui/text-field.tsx'
import type { Saver } from './actions.ts'
import { doneLabel, excerptOf, noteTypeLabels } from './describe.ts'

type KeysOf<R, Value> = { [Key in keyof R]-?: R[Key] extends Value ? Key : never }[keyof R]
type TextOptions = { tip?: string; rows?: number; placeholder?: string; autofocus?: boolean }

interface Controls<R> {
  text(field: KeysOf<R, string>, label: string, options?: TextOptions): JSX.Element
  words(field: KeysOf<R, string[]>, label: string, tip?: string): JSX.Element
  choice(field: KeysOf<R, string>, label: string, options: Record<string, string>): JSX.Element
  flag(field: KeysOf<R, boolean>, label: string, tip?: string): JSX.Element
}

/** Named controls, each tied to one field of a record. */
export function controlsFor<R extends Rec>(record: R, save: Saver): Controls<R> {
  const set = (field: PropertyKey) => (value: unknown, editSession?: string) => save({ [field]: value }, editSession)
  return {
    text: (field, label, { tip, ...options } = {}) => (
      <Field label={label} tip={tip}>
        <TextField label={label} value={record[field] as string} onSave={set(field)} {...options} />
      </Field>
    ),
    words: (field, label, tip) => (
      <Field label={label} tip={tip}>
        <Chips label={label} values={record[field] as string[]} onChange={set(field)} />
      </Field>
    ),
    choice: (field, label, options) => (
      <Field label={label}>
        <Select label={label} value={record[field] as string} options={options} onChange={set(field)} />
      </Field>
    ),
    flag: (field, label, tip) => (
      <Setting label={label} tip={tip}>
        <Switch label={label} value={record[field] as boolean} onChange={set(field)} />
      </Setting>
    ),
  }
}

function DayField({
  label,
  day,
  onSave,
}: {
  label: string
  day: string
  onSave: (day: string) => unknown
}): JSX.Element {
  return (
    <Field label={label}>
      <TextField label={label} type="date" value={day} onSave={onSave} whenDone />
    </Field>
  )
}

const cueTip = (): string =>
  t(
    '别名、近义词之类，只用来帮忙找到它，不会发给模型。',
    'Aliases and related words that help find it; never sent to the model.',
  )

function MemoryEditor({ memory, save }: { memory: Memory; save: Saver }): JSX.Element {
  const { text, words, choice, flag } = controlsFor(memory, save)
  const importance = t('重要程度', 'Importance')
  const levels = {
    1: t('琐事', 'Trivial'),
    2: t('不太重要', 'Minor'),
    3: t('一般', 'Ordinary'),
    4: t('重要', 'Important'),
    5: t('非常重要', 'Vital'),
  }
  return (
    <>
      {text('text', t('内容', 'Text'), { rows: 2, autofocus: true })}
      <Columns>
        {choice('type', t('类型', 'Type'), memoryTypeLabels(t))}
        {choice('chapter', t('章节', 'Chapter'), chapterLabels(t))}
        <Field label={importance} tip={t('越重要，淡忘得越慢。', 'The more important, the more slowly it fades.')}>
          <Select<string>
            label={importance}
            value={String(Math.round(memory.importance))}
            options={levels}
            onChange={(level) => save({ importance: Number(level) })}
          />
        </Field>
      </Columns>
      <Columns>
        {words('tags', t('标签', 'Tags'))}
        {words('entities', t('提到的人和事', 'People and things'))}
      </Columns>
      <Columns>
        {text('cue', t('搜索线索', 'Search cue'), { tip: cueTip() })}
        <DayField label={t('到期日', 'Due date')} day={memory.due ?? ''} onSave={(due) => save({ due: due || null })} />
      </Columns>
      {flag(
        'pinned',
        t('钉住', 'Pinned'),
        t('钉住的记忆永不淡忘，每段新对话开场都会想起。', 'It never fades, and every new conversation opens with it.'),
      )}
      {flag(
        'story',
        t('发生在剧情里', 'Happened in a story'),
        t('角色扮演里的事，不会被当成你的真实情况。', 'Something from a role-play, never taken as a fact about you.'),
      )}
    </>
  )
}

function LibraryEditor({ item, save }: { item: Rec<'library'>; save: Saver }): JSX.Element {
  const { text, words, choice } = controlsFor(item, save)
  const rule = (field: 'disabled' | 'constant', label: string, tip: string): JSX.Element => (
    <Setting label={label} tip={tip}>
      <Switch
        label={label}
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

/** The fields that a user can change, for any kind of record. */
export function Editor({ record, save }: { record: Rec; save: Saver }): ComponentChildren {
  const body = t('内容', 'Text')
  switch (record.kind) {
    case 'memory':
      return <MemoryEditor memory={record} save={save} />
    case 'library':
      return <LibraryEditor item={record} save={save} />
    case 'diary': {
      const { text, words } = controlsFor(record, save)
      const noDay = (): Promise<never> => Promise.reject(new Error(t('请选一个日期', 'pick a date')))
      return (
        <>
          <Columns>
            {text('title', t('标题', 'Title'))}
            <DayField label={t('日期', 'Day')} day={record.day} onSave={(day) => (day ? save({ day }) : noDay())} />
          </Columns>
          {text('text', body, { rows: 9, autofocus: true, placeholder: t('可以用 Markdown', 'Markdown works here') })}
          <Columns>
            {words('tags', t('标签', 'Tags'))}
            {text('cue', t('搜索线索', 'Search cue'), { tip: cueTip() })}
          </Columns>
        </>
      )
    }
    case 'sticker': {
      const { text, words } = controlsFor(record, save)
      return [
        <Picture key="picture" hash={record.picture} alt={record.name} size={180} />,
        text('name', t('名字', 'Name'), { autofocus: true }),
        words(
          'tags',
          t('标签', 'Tags'),
          t('角色看不到图，只凭名字和标签来挑。', "The character can't see it, and picks by name and tags."),
        ),
      ]
    }
    case 'note': {
      const { text, choice, flag } = controlsFor(record, save)
      return [
        text('text', body, { rows: 2, autofocus: true }),
        choice('type', t('放在', 'Kept in'), noteTypeLabels()),
        flag('done', doneLabel(record)),
      ]
    }
    case 'entry': {
      const { text } = controlsFor(record, save)
      return [text('title', t('标题', 'Title')), text('text', body, { rows: 4 })]
    }
    case 'message':
      return controlsFor(record, save).text('text', body, { rows: 2 })
    default:
      return <p>{excerptOf(record)}</p>
  }
}
