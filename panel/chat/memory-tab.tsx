import type { ComponentChildren } from 'preact'
import { useState } from 'preact/hooks'
import type { Row } from '../../worker/contract.ts'
import { api, plural, t, useData } from '../data/index.ts'
import type { Islands } from '../dsh/types.ts'
import { LoreBudget } from '../records/lore-budget.tsx'
import { Matched } from '../records/matched.tsx'
import { RecordRow } from '../records/record-row.tsx'
import { openRecord } from '../shell/navigation.ts'
import { Await, Badge, Empty, Hint, Icon, Section, Spacer } from '../ui/index.ts'
import { ignoreSecondClick } from '../ui/layer.tsx'
import type { Note } from './conversation.ts'
import { conversations, readConversation, readNotes } from './conversation.ts'
import styles from './memory-tab.module.css'
import { Unkept } from './unkept.tsx'

/** Longer notes, and those of earlier turns, start folded. */
const UNFOLDED = { items: 8, turns: 5 }

const noteLabels = (): Record<Note['kind'], string> => ({
  card: t('人物卡', 'The card'),
  opening: t('开场回忆', 'Portrait'),
  'catch-up': t('时间与近况', 'Catch-up'),
  recall: t('被这句话勾起的', 'Brought to mind'),
  lore: t('触发的世界书', 'Triggered lore'),
  'lore-over-budget': t('超出预算，没发出的世界书', "Lore that didn't fit the budget"),
  'lore-too-slow': t('正则太慢，没查完的世界书', 'Lore whose pattern was too slow'),
  reminder: t('人物卡的提醒', "The card's reminder"),
  tool: t('自己翻找或记下的', 'Looked up or noted'),
  sticker: t('发出的表情包', 'Sticker sent'),
})

const cost = (tokens: number): string => t(`约 ${tokens} token`, `about ${plural(tokens, 'token')}`)

function Items({ note }: { note: Note }): JSX.Element {
  const ids = note.items.map((item) => item.id)
  const loaded = useData(() => api.read.get(ids), [ids.join()])
  const wordsOf = new Map(note.items.map(({ id, words }) => [id, words]))
  return (
    <Await loaded={loaded}>
      {(rows) => (
        <>
          {rows.map((row) => (
            <RecordRow key={row.record.id} row={row} showKind open={openRecord} showEdit>
              <Matched words={wordsOf.get(row.record.id)} />
            </RecordRow>
          ))}
          {rows.length < ids.length && (
            <Hint>{t(`另有 ${ids.length - rows.length} 条已被抹除`, `${ids.length - rows.length} since erased`)}</Hint>
          )}
        </>
      )}
    </Await>
  )
}

function Budget({ card }: { card: string }): JSX.Element | null {
  const record = useData(() => api.read.get([card]), [card]).data?.[0]?.record
  return record?.kind === 'card' ? <LoreBudget card={record} /> : null
}

function Fold({ note, isRecent }: { note: Note; isRecent: boolean }): JSX.Element {
  const count = note.items.length
  const [isOpen, setOpen] = useState(isRecent && count > 0 && count <= UNFOLDED.items && note.kind !== 'reminder')
  return (
    <div>
      <button
        type="button"
        class={styles.fold}
        aria-expanded={isOpen}
        disabled={count === 0}
        onClick={() => setOpen(!isOpen)}
      >
        <Icon name={isOpen ? 'down' : 'right'} size={14} />
        {noteLabels()[note.kind]}
        {count > 0 && <Badge>{count}</Badge>}
        <Spacer />
        {note.tokens > 0 && cost(note.tokens)}
      </button>
      {isOpen && note.kind === 'lore-over-budget' && <Budget card={note.card} />}
      {isOpen && <Items note={note} />}
    </div>
  )
}

async function load(id: string): Promise<{ notes: Note[]; taught: Row[]; isOn: boolean }> {
  const [notes, { card }] = await Promise.all([readNotes(id), readConversation(id)])
  const cards = new Set([...notes.map((note) => note.card), card].filter((other) => other !== null))
  const pages = await Promise.all(
    [...cards].map((other) => api.read.list({ card: other, kinds: ['memory', 'diary'], thread: id }, 0, Infinity)),
  )
  return { notes, taught: pages.flatMap((page) => page.rows), isOn: card !== null }
}

function report({ notes, taught, isOn }: Awaited<ReturnType<typeof load>>): ComponentChildren {
  if (notes.length === 0 && taught.length === 0) {
    const hint = isOn
      ? t('聊下去，想起了什么、记住了什么都会列在这里。', 'As you talk, what is recalled and learned shows here.')
      : t('用输入框里的开关开启一张人物卡就行。', 'Turn a card on with the switch in the message box.')
    return (
      <Empty icon="memory" title={t('这段对话还没有用到记忆', 'No memories in this conversation yet')} hint={hint} />
    )
  }
  const turns = [...Map.groupBy(notes, (note) => note.turn)].reverse()
  return (
    <>
      <Section title={t('这段对话记下的', 'Learned from this conversation')}>
        <div>
          {taught.map((row) => (
            <RecordRow key={row.record.id} row={row} showKind open={openRecord} showEdit />
          ))}
          {taught.length === 0 && <Hint>{t('还没有记下什么。', 'Nothing yet.')}</Hint>}
        </div>
      </Section>
      <Section
        title={t('每一轮想起的', 'Recalled, turn by turn')}
        tip={t(
          '这些内容会附在你的消息后面交给模型。token 是模型计量文字的单位；没有列出的轮次什么也没附。',
          'These went to the model along with your message. Tokens are how a model measures text; turns not listed got nothing.',
        )}
        actions={<Hint>{cost(notes.reduce((sum, note) => sum + note.tokens, 0))}</Hint>}
      >
        {turns.map(([turn, ofTurn], age) => (
          <div key={turn} class={styles.turn}>
            <h4>{t(`第 ${turn} 轮`, `Turn ${turn}`)}</h4>
            {ofTurn.map((note, index) => (
              <Fold key={index} note={note} isRecent={age < UNFOLDED.turns} />
            ))}
          </div>
        ))}
      </Section>
    </>
  )
}

export function MemoryTab({ conversation, running }: Islands['memoryTab']): JSX.Element {
  const loaded = useData(() => load(conversation), [conversation, running])
  const { unkept = [] } = conversations.value[conversation] ?? {}
  return (
    <div class={styles.tab} data-keepsake="memory-tab" onClickCapture={ignoreSecondClick}>
      <Await loaded={loaded}>{report}</Await>
      {unkept.length > 0 && (
        <Section title={t('没有记下的', 'Not kept')}>
          {unkept.map(({ id, number }) => (
            <Unkept key={id} conversation={conversation} turn={id} text={t(`第 ${number} 轮`, `Turn ${number}`)} />
          ))}
        </Section>
      )}
    </div>
  )
}
