import type { ComponentChildren } from 'preact'
import { useState } from 'preact/hooks'
import { kindLabels } from '../../src/core/records/labels.ts'
import type { Card, Rec } from '../../src/core/records/schema.ts'
import { api, nameOf, plural, t } from '../data/index.ts'
import { Badge, Checkbox, confirm, Hint, Quote, toast } from '../ui/index.ts'
import { excerptOf } from './kinds.tsx'

async function erase(title: string, what: JSX.Element, ids: () => string[]): Promise<void> {
  const body = (
    <>
      {what}
      <Hint>
        {t(
          '抹除无法撤销。内容会立刻从数据文件夹、历史版本、搜索、Markdown 副本和念念的备份里消失，其他浏览器在下次同步时跟上。你导出过的文件和 DSH 自己的对话记录不在此列，需要另行删除。',
          "This can't be undone. It leaves the data folder, earlier versions, search, the Markdown vault and Keepsake's backups at once, and other browsers at their next sync. Files that you exported and DSH's own conversation logs keep their copies.",
        )}
      </Hint>
    </>
  )
  if (!(await confirm({ title, body, action: t('彻底抹除', 'Erase for good'), danger: true }))) return
  await api.write.erase(ids())
  toast(t('已抹除', 'Erased'))
}

/** Keeps `ids` in `taken` while it is ticked. */
function Along(props: { ids: string[]; taken: Set<string>; children: ComponentChildren }): JSX.Element {
  const { ids, taken, children } = props
  const [isTaken, setTaken] = useState(ids.every((id) => taken.has(id)))
  function tick(value: boolean): void {
    setTaken(value)
    for (const id of ids) taken[value ? 'add' : 'delete'](id)
  }
  return (
    <Checkbox value={isTaken} onChange={tick}>
      {children}
    </Checkbox>
  )
}

export function eraseCard(record: Card): Promise<void> {
  const name = nameOf(record)
  const what = t(
    '这张人物卡，连同它所有的记忆、日记、原话、资料和表情包，都会消失。',
    'The card goes, with all its memories, diary, messages, library and stickers.',
  )
  return erase(t(`彻底抹除「${name}」？`, `Erase ${name} for good?`), <p>{what}</p>, () => [record.id])
}

export async function eraseRecord(record: Rec): Promise<void> {
  const holders = await api.read.holders(record.id)
  const taken = new Set([record, ...holders].map(({ id }) => id))
  const what = (
    <>
      <Quote as="blockquote">{excerptOf(record)}</Quote>
      {holders.length > 0 && (
        <p>{t('下面这些也写着这件事，勾选的会一起抹除：', 'These hold it too, and those ticked go with it:')}</p>
      )}
      {holders.map((holder) => (
        <Along key={holder.id} ids={[holder.id]} taken={taken}>
          <Badge>{kindLabels(t)[holder.kind]}</Badge> {excerptOf(holder)}
        </Along>
      ))}
    </>
  )
  return erase(t('彻底抹除这一条？', 'Erase this for good?'), what, () => [...taken])
}

export async function emptyTrash(card: Card, deletedCards: Card[]): Promise<void> {
  const { trashed, silenced } = await api.write.planEmptying(card.id)
  const taken = new Set([...trashed, ...deletedCards.map(({ id }) => id)])
  if (taken.size === 0) return toast(t('本来就是空的', 'It is empty already'))
  const what = (
    <>
      {trashed.length > 0 && (
        <p>
          {t(
            `「${nameOf(card)}」删除和忘掉的 ${trashed.length} 条内容都会消失。`,
            `${plural(trashed.length, 'item')} deleted or forgotten from ${nameOf(card)} will go.`,
          )}
        </p>
      )}
      {deletedCards.map((other) => (
        <Along key={other.id} ids={[other.id]} taken={taken}>
          {t(
            `删掉的人物卡「${nameOf(other)}」和它的全部内容`,
            `The deleted card ${nameOf(other)}, with all that it holds`,
          )}
        </Along>
      ))}
      {/* Unticked at first: after clearing a card's memories, these can be its whole diary. */}
      {silenced.length > 0 && (
        <Along ids={silenced} taken={taken}>
          {t(
            `连同写着这些事的 ${silenced.length} 条原话和日记。不勾选就会留下，你还能看，角色不会再想起。`,
            `Also the messages and diary entries that tell of them (${silenced.length}). If these stay, you can still read them, but the character won't recall them.`,
          )}
        </Along>
      )}
    </>
  )
  return erase(t('清空回收站？', 'Empty the trash?'), what, () => [...taken])
}

export async function eraseEverything(): Promise<void> {
  await api.sync()
  const cards = await api.read.cards()
  const names = cards.map(nameOf).join(t('、', ', '))
  const what = t(
    `全部 ${cards.length} 张人物卡（${names}），连同它们所有的记忆、日记、原话、资料和表情包，都会消失。`,
    `${plural(cards.length, 'card')} (${names}) will go, with every memory, diary entry, message, library item and sticker.`,
  )
  return erase(t('抹除全部内容？', 'Erase everything?'), <p>{what}</p>, () => cards.map(({ id }) => id))
}
