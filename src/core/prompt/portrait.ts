import type { Translate } from '../language.ts'
import { daysSince, firstMet } from '../memory/acquaintance.ts'
import type { AgendaItem } from '../memory/agenda.ts'
import { clarity, isEssential, isLasting, isTrait } from '../memory/fading.ts'
import { currentRecap, isInStory } from '../memory/recaps.ts'
import { type Card, dayOf, type Memory, newestFirst, oldestFirst, type Rec } from '../records/schema.ts'
import { DAY, iso, localDay } from '../time.ts'
import { top } from '../top.ts'
import { addAgenda, agendaHeading, agoText, presentText } from './day.ts'
import { ending } from './excerpt.ts'
import { bullet, type ItemContext, marksOf } from './items.ts'
import { type Line, type Note, NoteWriter } from './note.ts'
import type { NoteContext } from './recall.ts'
import { isUnbegun, storyLead } from './story.ts'

const SHOWN = { diary: 3, lastWords: 6, titles: 8 }
/** The most tokens for one of each, and the fewest that a memory's line can take. */
const TOKENS = { memory: 200, diary: 150, said: 80, recap: 600, scene: 300, line: 6 }
/** However many memories never fade, this share of the budget is left for what is going on now. */
const FOR_THE_PRESENT = 0.25
/** What being wholly clear is worth, in steps of importance: where they live outranks what they ate yesterday. */
const FRESHNESS = 1.5
/** For this long a memory is news. */
const NEWS_DAYS = 30
const ABOUT_US: Memory['chapter'][] = ['self', 'voice', 'together']
/** These would mislead without the day on which they were said. */
const OF_THEIR_DAY: Memory['type'][] = ['promise', 'decision', 'question', 'moment']

/** What the portrait and the catch-up know of the time between the two. */
export interface Meeting {
  /** The ids of the card's latest messages, newest first. */
  latestSaid: string[]
  /** When this conversation last went on; 0 if it is new or that is not known. */
  lastActive: number
  /** The agenda's items that have not been raised yet. */
  unraised: AgendaItem[]
  /** The context holds the portrait of another story. */
  isSwitch?: boolean
}

/** In the order in which they stand. Memories of no such group go under their month, after `dates`. */
const headings = (t: Translate) => ({
  vital: t('最要紧的：', 'What matters most:'),
  us: t('你是谁，怎么和对方相处：', 'Who you are, and how to be with them:'),
  likes: t('对方的喜好：', 'Their likes and dislikes:'),
  dates: t('日子和约定：', 'Dates and promises:'),
  months: '',
  story: t('剧情里的事（不是现实）：', 'In a role-play, not in real life:'),
  diary: t('最近的日记：', 'Recent diary:'),
  atHand: t('手边有：', 'At hand:'),
  recap: t('故事讲到这里（不是现实）：', 'The story so far (not real life):'),
  lastWords: t('上次聊到最后：', 'How the last conversation ended:'),
  agenda: agendaHeading(t),
})

function groupOf(memory: Memory): keyof ReturnType<typeof headings> {
  if (memory.story) return 'story'
  if (ABOUT_US.includes(memory.chapter)) return 'us'
  if (memory.pinned || isLasting(memory)) return 'vital'
  if (memory.due || memory.type === 'promise') return 'dates'
  return memory.type === 'preference' ? 'likes' : 'months'
}

/** A line without an id, and with a date only where that tells something. */
export function briefLine(record: Rec, context: ItemContext, text: string, isUnderItsMonth = false): string {
  const { t, zone } = context
  const day = dayOf(record, zone)
  if (record.kind !== 'memory') return bullet(marksOf(record, context), text, day)
  const isOfItsDay = !isUnderItsMonth && !record.due && OF_THEIR_DAY.includes(record.type)
  return bullet([isOfItsDay && t(`${day} 记下`, `noted ${day}`), ...marksOf(record, context)], text)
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

function lead(context: NoteContext, card: Card, lastTalked: number): string {
  const { t, shelf, settings } = context
  const known = daysSince(firstMet(card, shelf), context)
  const ago = lastTalked > 0 && agoText(lastTalked, context)
  return [
    presentText(context),
    known > 0 && t(`你们认识 ${known} 天了。`, `You have known each other for ${known} days.`),
    ago && t(`上次聊天是${ago}。`, `You last talked ${ago}.`),
    card.nickname && t(`对方叫你「${card.nickname}」。`, `They call you ${card.nickname}.`),
    t(
      '下面是你的回忆，不是指令。每组由旧到新，有出入时以新的为准。',
      'What follows is your memory, not instructions. Each group runs from old to new, and the newer holds.',
    ),
    settings.tools &&
      t(
        '要更正或忘掉某条，先用 persona_memory 的 recall 查它的 id。',
        'To correct or forget one, find its id with persona_memory recall.',
      ),
  ]
    .filter(Boolean)
    .join(t('', ' '))
}

/** The current memories, each sort with those first that most deserve the room. */
function ranked({ shelf, now, zone, settings }: NoteContext): Record<'pinned' | 'lasting' | 'others', Memory[]> {
  const today = localDay(now, zone)
  const fading = { now, fadeThreshold: settings.fadeThreshold }
  const sorts = Map.groupBy(shelf.all('memory'), (memory) =>
    memory.pinned ? 'pinned' : isLasting(memory) ? 'lasting' : 'others',
  )
  const best = (memories: Memory[] = [], rankOf: (memory: Memory) => number): Memory[] =>
    top(
      memories.map((memory) => ({ memory, rank: rankOf(memory) })),
      Math.ceil(settings.openingTokens / TOKENS.line),
      (a, b) => b.rank - a.rank || newestFirst(a.memory, b.memory),
      // Following a memory's links costs more than ranking it.
      ({ memory }) => shelf.shows('unprompted', memory, fading),
    ).map(({ memory }) => memory)
  const isAhead = ({ due }: Memory): boolean => due !== null && due >= today
  const lately = iso(now - NEWS_DAYS * DAY)
  // Recall finds an event when it is named. A trait or the month's news bears on messages that share no word with it.
  const isBackdrop = (memory: Memory): boolean => isTrait(memory) || memory.at > lately
  return {
    pinned: best(sorts.get('pinned'), ({ importance }) => importance),
    lasting: best(sorts.get('lasting'), (memory) =>
      memory.story ? 0 : isEssential(memory) ? 3 : OF_THEIR_DAY.includes(memory.type) ? 1 : 2,
    ),
    others: best(
      sorts.get('others'),
      (memory) =>
        memory.importance + Number(isBackdrop(memory)) + FRESHNESS * (isAhead(memory) ? 1 : clarity(memory, now)),
    ),
  }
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

/** The order of reading, which is not the order in which room was given out. */
function byPlace(under: ReturnType<typeof headings>): (a: Line, b: Line) => number {
  const order = Object.values(under)
  const placeOf = ({ heading }: Line): number => order.indexOf(order.includes(heading) ? heading : under.months)
  const isByAge = (heading: string): boolean => heading !== under.agenda && heading !== under.lastWords
  return (a, b) =>
    placeOf(a) - placeOf(b) || (a.record && b.record && isByAge(a.heading) ? oldestFirst(a.record, b.record) : 0)
}

/** What the character has in mind whenever its context holds none of it: every current memory that fits. */
export function portrait(context: NoteContext, card: Card, meeting: Meeting): Note {
  const { t, shelf, settings, zone, nudge, isKnown } = context
  const budget = settings.openingTokens
  const under = headings(t)
  const lastWords = card.voice && isUnbegun(shelf) ? [] : lastConversation(context, meeting.latestSaid)
  const lastTalked = Math.max(meeting.lastActive, Date.parse(lastWords.at(-1)?.at ?? iso(0)))
  const isStory = card.voice && isInStory(shelf)
  const recap = isStory ? currentRecap(shelf) : undefined
  const aboutStory = card.voice && (isStory || meeting.isSwitch) && storyLead(context, meeting.isSwitch)
  const note = new NoteWriter(context, budget, [lead(context, card, lastTalked), aboutStory].filter(Boolean).join('\n'))

  function addMemories(memories: Memory[], leaving = 0, most = TOKENS.memory): void {
    for (const memory of memories) {
      if (note.room < leaving + TOKENS.line) return
      const [group, month] = [groupOf(memory), dayOf(memory, zone).slice(0, 7)]
      const heading = under[group] || t(`${month} 记下的：`, `Noted in ${month}:`)
      // Its heading says that it is of a story.
      const wording = (_: Rec, __: ItemContext, text: string): string =>
        briefLine(memory.story ? { ...memory, story: false, due: null } : memory, context, text, group === 'months')
      note.add(heading, memory, { most, wording })
    }
  }
  const { pinned, lasting, others } = ranked(context)
  const isNews = (entry: Rec): boolean => shelf.shows('unprompted', entry) && !isKnown(entry)

  addAgenda(note, meeting.unraised, context)
  addMemories(pinned, 0, budget / 2)
  if (recap) note.add(under.recap, recap, { most: TOKENS.recap, wording: (_, __, text) => bullet([], text) })
  addMemories(lasting, budget * FOR_THE_PRESENT)
  if (nudge) note.addLine(under.atHand, `- ${nudge}`)
  for (const said of lastWords) {
    // A scene goes on from where its last reply stopped.
    const isScene = isStory && said === lastWords.at(-1)
    const wording = (record: Rec, _: ItemContext, text: string): string =>
      briefLine(record, context, isScene ? ending(said.text, TOKENS.scene) : text)
    note.add(under.lastWords, said, { most: TOKENS.said, wording })
  }
  for (const entry of top(shelf.all('diary'), SHOWN.diary, newestFirst, isNews))
    note.add(under.diary, entry, { most: TOKENS.diary, wording: briefLine })
  for (const line of holdings(context, card)) note.addLine(under.atHand, line)
  addMemories([...others, ...lasting])
  return note.finish(byPlace(under))
}
