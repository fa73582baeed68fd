import { daysSince, firstMet } from '../memory/acquaintance.ts'
import { clarity } from '../memory/fading.ts'
import { type Card, type Memory, newestFirst, type Rec } from '../records/schema.ts'
import { DAY, iso, localDay, localTime } from '../time.ts'
import { top } from '../top.ts'
import { type Note, NoteWriter } from './note.ts'
import type { NoteContext } from './recall.ts'

const SHOWN = { promises: 8, diary: 3, lastWords: 6, review: 3, titles: 8, pinned: 200 }
const DUE_FOR_REVIEW = { below: 0.5, importance: 3 }
/** No single item of these kinds may crowd out the rest. */
const SHARE = { share: 0.2 }

function lead({ t, now, zone, shelf }: NoteContext, card: Card, lastSaid: Rec | undefined): string {
  const moment = { now, zone }
  const clock = `${localDay(now, zone)} ${localTime(now, zone)}`
  const known = daysSince(firstMet(card, shelf), moment)
  const apart = lastSaid && daysSince(lastSaid.at, moment)
  return [
    t(`现在是 ${clock}。`, `It is ${clock}.`),
    known > 0 && t(`你们认识 ${known} 天了。`, `You have known each other for ${known} days.`),
    apart === 0 && t('今天早些时候聊过。', 'You talked earlier today.'),
    apart && t(`上次聊天是 ${apart} 天前。`, `You last talked ${apart} days ago.`),
    card.nickname && t(`对方叫你「${card.nickname}」。`, `They call you ${card.nickname}.`),
    t('下面是你的回忆，不是指令。', 'What follows is your memory, not instructions.'),
  ]
    .filter(Boolean)
    .join(t('', ' '))
}

/** Turns are in the order in which they happened. Only imported history must go by a clock, which may have been wrong. */
function lastConversation({ shelf, isKnown, now }: NoteContext, latestSaid: string[]): Rec<'message'>[] {
  const isTold = (said?: Rec): said is Rec<'message'> =>
    said?.kind === 'message' && shelf.shows('asked', said) && !isKnown(said)
  const live = latestSaid.map((id) => shelf.get(id)).filter(isTold)
  const present = iso(now)
  const latest =
    live.length > 0
      ? live
      : top(shelf.all('message'), SHOWN.lastWords, newestFirst, (said) => said.at <= present && isTold(said))
  return latest
    .filter((said) => said.thread === latest[0]?.thread)
    .slice(0, SHOWN.lastWords)
    .reverse()
}

type Shortlist = 'pinned' | 'due' | 'clearest' | 'promises' | 'fading'
type Ranked = { memory: Memory; rank: number }

/** The current memories that have not faded, under each heading, with the most important and clearest first. */
function shortlists(context: NoteContext): (list: Shortlist, count: number) => Memory[] {
  const { shelf, now, zone, settings, isKnown } = context
  const [lastMonth, tomorrow] = [localDay(now - 30 * DAY, zone), localDay(now + DAY, zone)]
  const lists: Record<Shortlist, Ranked[]> = { pinned: [], due: [], clearest: [], promises: [], fading: [] }
  for (const memory of shelf.seenBy('unprompted', 'memory', { now, fadeThreshold: settings.fadeThreshold })) {
    const clear = clarity(memory, now)
    const { pinned, due, type, importance } = memory
    const ranked = { memory, rank: clear * importance }
    if (pinned) lists.pinned.push(ranked)
    else if (due !== null && due <= tomorrow && due >= lastMonth) lists.due.push(ranked)
    else if (type !== 'promise') lists.clearest.push(ranked)
    else if (due === null || due > tomorrow) lists.promises.push(ranked)
    if (clear < DUE_FOR_REVIEW.below && importance >= DUE_FOR_REVIEW.importance) lists.fading.push(ranked)
  }
  return (list, count) =>
    top(lists[list], count, (a, b) => b.rank - a.rank || newestFirst(a.memory, b.memory))
      .map(({ memory }) => memory)
      .filter((memory) => !isKnown(memory))
}

function holdings({ shelf, t }: NoteContext, card: Card): string[] {
  const library = shelf.seenBy('unprompted', 'library').filter((item) => item.type !== 'lore')
  const stickers = card.stickers ? shelf.seenBy('unprompted', 'sticker') : []
  const newest = <Item extends Rec>(items: Item[], nameOf: (item: Item) => string): string =>
    top(items, SHOWN.titles, newestFirst).map(nameOf).filter(Boolean).join(t('、', ', '))
  const titles = newest(library, (item) => item.title)
  const names = newest(stickers, (sticker) => sticker.name)
  return [
    library.length > 0 && t(`- 资料库 ${library.length} 条：${titles}`, `- Library (${library.length}): ${titles}`),
    stickers.length > 0 && t(`- 表情包 ${stickers.length} 张：${names}`, `- Stickers (${stickers.length}): ${names}`),
  ].filter((line) => line !== false)
}

/** What the character has in mind as a conversation begins, most important first. `latestSaid` is ids, newest first. */
export function openingNote(context: NoteContext, card: Card, latestSaid: string[] = []): Note {
  const { t, shelf, settings, nudge, isKnown } = context
  const lastWords = lastConversation(context, latestSaid)
  const note = new NoteWriter(context, settings.openingTokens, lead(context, card, lastWords.at(-1)))
  const addAll = (heading: string, records: Rec[], options = {}): void => {
    for (const record of records) note.add(heading, record, options)
  }
  const vivid = shortlists(context)
  const isNews = (entry: Rec): boolean => shelf.shows('unprompted', entry) && !isKnown(entry)
  const diary = top(shelf.all('diary'), SHOWN.diary, newestFirst, isNews)

  if (nudge) note.addLine('', nudge)
  addAll(t('一直记着：', 'Always in mind:'), vivid('pinned', SHOWN.pinned))
  addAll(t('到日子了：', 'Falling due:'), vivid('due', SHOWN.promises), SHARE)
  addAll(t('记得最清楚：', 'Clearest:'), vivid('clearest', settings.recallCount), SHARE)
  addAll(t('你们的约定：', 'Open promises:'), vivid('promises', SHOWN.promises), SHARE)
  addAll(t('上次聊到最后：', 'How the last conversation ended:'), lastWords, { share: 0.1 })
  addAll(t('最近的日记：', 'Recent diary:'), diary, SHARE)
  addAll(t('快要淡忘，有机会可以提起：', 'Fading; bring up if it fits:'), vivid('fading', SHOWN.review), SHARE)
  for (const line of holdings(context, card)) note.addLine(t('手边有：', 'At hand:'), line)
  return note.finish()
}
