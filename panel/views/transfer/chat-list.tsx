import type { JSX } from 'preact'
import { useMemo } from 'preact/hooks'
import { formatDate, language, nameOf, plural, t } from '../../data/index.ts'
import { Hint } from '../../ui/index.ts'
import { TickList } from '../../ui/tick-list.tsx'
import type { ImportReply } from './actions.ts'

type Chat = NonNullable<ImportReply['chats']>[number]

const bringsNews = ({ added, trashed }: Chat): boolean => added + trashed > 0

export const tickedIn = ({ chats = [] }: ImportReply, unticked: Set<string>): Chat[] =>
  chats.filter((chat) => bringsNews(chat) && !unticked.has(chat.id))

/** The preview as it is for the ticked chats alone, which spares the host a count at every tick. */
export function narrowed(reply: ImportReply, unticked: Set<string>): ImportReply {
  if (!reply.chats) return reply
  const ticked = tickedIn(reply, unticked)
  const counted = (outcome: 'added' | 'trashed'): ImportReply['added'] => {
    const { message: _, story: __, ...others } = reply[outcome]
    const message = ticked.reduce((sum, chat) => sum + chat[outcome], 0)
    return message > 0 ? { ...others, message } : others
  }
  const story = new Set(ticked.flatMap((chat) => chat.story ?? [])).size
  return { ...reply, added: { ...counted('added'), ...(story > 0 && { story }) }, trashed: counted('trashed') }
}

function detailsOf({ from, to, added, duplicate, size }: Chat): string[] {
  const dates = new Set([from, to].map((at) => at && formatDate(at, { dateStyle: 'short' })))
  const length = size.toLocaleString(language.value, { notation: 'compact' })
  return [
    [...dates].join('–'),
    duplicate > 0 ? t(`新增 ${added} 条`, `${added} new`) : t(`${added} 条`, plural(added, 'message')),
    t(`${length}字`, `${length} characters`),
  ]
}

interface ChatListProps {
  reply: ImportReply
  unticked: Set<string>
  onChange: (unticked: Set<string>) => void
}

/** The chats of an export that hold something new. */
export function ChatList({ reply, unticked, onChange }: ChatListProps): JSX.Element {
  const { chats = [], targets } = reply
  const items = useMemo(() => {
    const names = new Map(targets.length > 1 ? targets.map((card) => [card.id, nameOf(card)]) : [])
    return chats.filter(bringsNews).map((chat) => ({
      ...chat,
      details: [names.get(chat.card), ...detailsOf(chat)].filter(Boolean).join(' · '),
    }))
  }, [reply])
  const all = new Set(items.map(({ id }) => id))
  const known = chats.length - items.length
  return (
    <>
      {items.length > 0 && (
        <TickList
          items={items}
          searchLabel={t('按标题或日期找', 'Find by title or date')}
          ticked={all.difference(unticked)}
          onChange={(ticked) => onChange(all.difference(ticked))}
        />
      )}
      <Hint>
        {known > 0 &&
          t(
            `有 ${known} 段聊天以前导入过，没有新消息。`,
            `Nothing is new in ${plural(known, 'chat')} imported before. `,
          )}
        {items.length > 0 &&
          t(
            '只导入说过的话，不含思考过程；密码等会先遮盖。这一步不调用模型。',
            'Only what was said comes in, without thinking, and with secrets masked. This step calls no model.',
          )}
      </Hint>
    </>
  )
}
