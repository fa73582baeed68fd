import type { ComponentChildren } from 'preact'
import { useState } from 'preact/hooks'
import { host, read } from '../../src/client/host.ts'
import type { Holder } from '../../src/core/memory/erasing.ts'
import { kindLabels } from '../../src/core/records/labels.ts'
import { type Card, dayOf, type Rec } from '../../src/core/records/schema.ts'
import { systemZone } from '../../src/core/time.ts'
import { api, formatDate, nameOf, notice, plural, t } from '../data/index.ts'
import { Badge, Checkbox, confirm, Hint, Quote, toast } from '../ui/index.ts'
import { howToClear } from '../views/app/closing.tsx'
import { excerptOf } from './kinds.tsx'

/** Past this many, the rest stand as one line. */
const LISTED = 100

/** Something that can go along, and whether it will. */
interface Extra {
  label: ComponentChildren
  isTicked: boolean
  holders?: Holder[]
  card?: Card
  /** The cards whose own files it stands for. */
  filesOf?: Card[]
}

function Tick({ extra }: { extra: Extra }): JSX.Element {
  const [isTicked, setTicked] = useState(extra.isTicked)
  extra.isTicked = isTicked
  return (
    <Checkbox value={isTicked} onChange={setTicked}>
      {extra.label}
    </Checkbox>
  )
}

function extrasFor(holders: Holder[]): Extra[] {
  const listed = holders.slice(0, LISTED).map((holder) => {
    const { record, words, versions, isWhole } = holder
    const kind = kindLabels(t)[record.kind] + (versions ? t('的历史版本', ', earlier version') : '')
    const label = (
      <>
        <Badge>{kind}</Badge> {words?.slice(0, 200) ?? excerptOf(record)}{' '}
        <small>{formatDate(dayOf(record, systemZone()))}</small>
      </>
    )
    return { label, isTicked: isWhole, holders: [holder] }
  })
  const rest = [...Map.groupBy(holders.slice(LISTED), ({ isWhole }) => isWhole)].map(([isTicked, more]) => ({
    label: isTicked
      ? t(`另外 ${more.length} 条一样的`, `${more.length} more copies`)
      : t(`另外 ${more.length} 条提到它的`, `${more.length} more that tell of it`),
    isTicked,
    holders: more,
  }))
  return [...listed, ...rest]
}

async function filesExtra(cards: Card[]): Promise<Extra[]> {
  const found = await read(host['own-files'].list.$post({ json: cards.map(({ id }) => id) })).catch(() => undefined)
  if (found?.length === 0 || cards.length === 0) return []
  const names = found?.slice(0, 5).join(t('、', ', ')) ?? 'persona.md, notes.md, files/'
  const label = t(
    `连同你自己放的文件（${names}）。不勾选就留在 Markdown 文件夹里。`,
    `Also your own files (${names}). Unticked, they stay in the vault's folder.`,
  )
  return [{ label, isTicked: false, filesOf: cards }]
}

/** Says no more than has happened. */
async function outcome(): Promise<string> {
  await api.sync()
  const status = notice.value.waiting === 0 && (await read(host.status.$get()).catch(() => undefined))
  if (!status)
    return t(
      '已从这个浏览器抹除，连上 DSH 后再抹除其余的',
      'Erased in this browser; the rest follows once DSH can take it',
    )
  return status.isErasing
    ? t('还没抹除干净，念念会接着试', 'Not fully erased yet; Keepsake keeps trying')
    : t('已抹除', 'Erased')
}

async function erase(
  title: string,
  what: ComponentChildren,
  records: { id: string }[],
  extras: Extra[],
): Promise<void> {
  const body = (
    <>
      {what}
      {extras.some(({ holders }) => holders) && (
        <p>{t('下面这些也写着这件事，勾选的会整条抹除：', 'These hold it too. Each one that is ticked goes whole:')}</p>
      )}
      {extras.map((extra, index) => (
        <Tick key={index} extra={extra} />
      ))}
      <Hint>
        {t(
          '抹除无法撤销。内容会立刻从数据文件夹、历史版本、搜索、Markdown 副本和念念的备份里消失，其他浏览器在下次同步时跟上。你导出过的文件和 DSH 自己的对话记录不在此列，需要另行删除。',
          "This can't be undone. It leaves the data folder, earlier versions, search, the Markdown vault and Keepsake's backups at once, and other browsers at their next sync. Files that you exported and DSH's own conversation logs keep their copies.",
        )}
      </Hint>
      {notice.value.leavesTraces && <Hint>{howToClear()}</Hint>}
    </>
  )
  if (!(await confirm({ title, body, action: t('彻底抹除', 'Erase for good'), danger: true }))) return
  const ticked = extras.filter(({ isTicked }) => isTicked)
  const ids = [...records, ...ticked.flatMap(({ card }) => card ?? [])].map(({ id }) => id)
  const withFiles = ticked.flatMap(({ filesOf = [] }) => filesOf.map(({ id }) => id)).filter((id) => ids.includes(id))
  if (withFiles.length > 0) await host['own-files'].$delete({ json: withFiles })
  await api.write.erase(
    ids,
    ticked.flatMap(({ holders = [] }) => holders),
  )
  toast(await outcome())
}

export async function eraseCard(card: Card): Promise<void> {
  const name = nameOf(card)
  const what = t(
    '这张人物卡，连同它所有的记忆、日记、原话、资料和表情包，都会消失。',
    'The card goes, with all its memories, diary, messages, library and stickers.',
  )
  return erase(t(`彻底抹除「${name}」？`, `Erase ${name} for good?`), <p>{what}</p>, [card], await filesExtra([card]))
}

const withItsStory = (): string =>
  t(
    '故事的剧情、日记和原话会一起抹除；在里面得知的你的真实情况会留下。',
    "A story's plot, diary and messages go with it. What was learned there of the real you stays.",
  )

export async function eraseRecord(record: Rec): Promise<void> {
  const extras = extrasFor(await api.read.holders(record.card, [record.id]))
  return erase(
    t('彻底抹除这一条？', 'Erase this for good?'),
    <>
      <Quote as="blockquote">{excerptOf(record)}</Quote>
      {record.kind === 'story' && <p>{withItsStory()}</p>}
    </>,
    [record],
    extras,
  )
}

export async function emptyTrash(card: Card, deletedCards: Card[]): Promise<void> {
  const trashed = await api.read.trash(card.id)
  if (trashed.length + deletedCards.length === 0) return toast(t('本来就是空的', 'It is empty already'))
  const what = t(
    `「${nameOf(card)}」删除和忘掉的 ${trashed.length} 条内容都会消失。写着这些事、又没有勾选的会留下：你还能看，角色不会再想起。`,
    `${plural(trashed.length, 'item')} deleted or forgotten from ${nameOf(card)} will go. What tells of a forgotten memory and isn't ticked stays: you can read it, but the character won't recall it.`,
  )
  const hasStory = (await api.lines.choices(card)).stories.some(({ id }) => trashed.includes(id))
  const cards = deletedCards.map((other) => ({
    label: t(
      `删掉的人物卡「${nameOf(other)}」和它的全部内容`,
      `The deleted card ${nameOf(other)}, with all that it holds`,
    ),
    isTicked: true,
    card: other,
  }))
  const extras = [...extrasFor(await api.read.holders(card.id, trashed)), ...cards, ...(await filesExtra(deletedCards))]
  return erase(
    t('清空回收站？', 'Empty the trash?'),
    trashed.length > 0 && <p>{[what, hasStory && withItsStory()].filter(Boolean).join(' ')}</p>,
    trashed.map((id) => ({ id })),
    extras,
  )
}

export async function eraseEverything(): Promise<void> {
  await api.sync()
  const cards = await api.read.cards()
  const names = cards.map(nameOf).join(t('、', ', '))
  const what = t(
    `全部 ${cards.length} 张人物卡（${names}），连同它们所有的记忆、日记、原话、资料和表情包，都会消失。`,
    `${plural(cards.length, 'card')} (${names}) will go, with every memory, diary entry, message, library item and sticker.`,
  )
  return erase(t('抹除全部内容？', 'Erase everything?'), <p>{what}</p>, cards, await filesExtra(cards))
}
