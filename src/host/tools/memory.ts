import * as v from 'valibot'
import { scheduleOf, WHEN } from '../../core/learning/schedule.ts'
import { review, weakReviews, withImportance } from '../../core/memory/fading.ts'
import { remember } from '../../core/memory/remember.ts'
import { restates } from '../../core/memory/wording.ts'
import { create } from '../../core/records/edit.ts'
import { Day } from '../../core/records/fields.ts'
import { CHAPTERS, MEMORY_TYPES } from '../../core/records/kinds.ts'
import { type Memory, newestFirst, type Patch } from '../../core/records/schema.ts'
import { essence } from '../../core/search/text.ts'
import { noteLearned } from '../learning/just-learned.ts'
import { bringBack, forgetAsked, guardedLine, mayRestore, notAskedBack, skip, takeBack } from './forgetting.ts'
import { ANY_TEXT, book, contents, oneDay, related, timeline, withHistory } from './memory-digging.ts'
import { originOf } from './origin.ts'
import { find, listPage, SIZED_PAGING } from './paging.ts'
import { report } from './results.ts'
import { type ArgsOf, type Call, defineTool, FIELD, need, readable, recordOf, whole, widened } from './tool.ts'

const fields = {
  id: FIELD.id,
  text: FIELD.text,
  query: FIELD.text,
  type: v.picklist(MEMORY_TYPES),
  chapter: v.picklist(CHAPTERS),
  tags: FIELD.lines,
  entities: FIELD.lines,
  cue: FIELD.line,
  story: v.boolean(),
  importance: whole(1, 5),
  pinned: v.boolean(),
  replaces: FIELD.id,
  day: Day,
  ...WHEN,
  all: v.boolean(),
  ...SIZED_PAGING,
}
type Args = ArgsOf<typeof fields>

/** Somebody asked for it to be remembered, so it should last. */
const ASKED_IMPORTANCE = 4
const RECALLED = 12
const REVIVED_BY_SEARCH = 3

function change(call: Call, args: Args, done: string, patch: (memory: Memory) => Patch<'memory'>): string {
  const memory = readable(call, need(args, 'id'), 'memory')
  return report(call, done, call.store.update(memory, patch(memory)))
}

/** What `remember` and `update` both take. `held` is the day that the memory has already. */
function detailsIn(call: Call, args: Args, held?: string | null): Patch<'memory'> {
  const { type, chapter, tags, entities, cue, story, pinned } = args
  const schedule = scheduleOf({ ...args, due: args.day ?? held ?? undefined }, call)
  if (args.repeats) need({ day: schedule.due }, 'day')
  const everywhere = call.card.voice ? undefined : args.all
  return { type, chapter, tags, entities, cue, story, everywhere, pinned, ...schedule }
}

/** So that the model promises no reminder that won't come. */
function reminderCaveat({ card, conversations, conversation, t }: Call): string | undefined {
  if (!card.speaksFirst)
    return t(
      '对方还没允许你先开口（人物卡的“先开口”），现在只能在对方来找你时提醒。请照实说。',
      'They have not allowed you to write first ("Speak first" on the card), so for now you can remind them only when they write. Say so.',
    )
  if (conversations.modeOf(conversations.get(conversation), card) === 'chat') return undefined
  return t(
    '这段对话是“工作”，你不能在这里先开口；要按时提醒，对方得另有一段聊天，或在开关的菜单里改成“聊天”。请照实说。',
    'This conversation is work, where you never write first. To be reminded on time they need a chat with you, or to pick "Chat" in the toggle\'s menu. Say so.',
  )
}

function rememberAsked(call: Call, args: Args): string {
  const { store, shelf, card, t, now } = call
  const { importance = ASKED_IMPORTANCE } = args
  const text = need(args, 'text').trim()
  const supersedes = args.replaces ? [recordOf(call, args.replaces, 'memory').id] : []
  const fields = { ...detailsIn(call, args), text, importance, supersedes, ...originOf(call, text) }
  const memory = create({ kind: 'memory', card: card.id, by: 'model', ...fields })
  // The model may be repeating a forgotten fact from its context. Only the user can bring that back.
  const isSaidAgain = restates(call.turn.asked)(text) || mayRestore(call)
  const isForgotten = remember(memory, shelf, { how: 'found', now }).outcome === 'refused'
  if (shelf.stateOf(memory) === 'silenced' || (isForgotten && !isSaidAgain)) throw notAskedBack()
  const { isNews, id, changes } = remember(memory, shelf, { how: 'asked', now })
  store.db.transaction(() => {
    store.apply(changes)
    if (isNews) noteLearned(call, call.conversation, [id])
  })
  const done = isNews
    ? t('记住了。', 'Remembered.')
    : t('早就记得，没有重复记。', 'Already remembered; no copy was made.')
  const caveat = memory.time && reminderCaveat(call)
  return report(call, caveat ? `${done} ${caveat}` : done, recordOf(call, id, 'memory'))
}

function recall(call: Call, args: Args): string {
  const { store, now } = call
  const query = need(args, 'query')
  const { limit = RECALLED } = args
  const here = args.all ? [] : find(call, query, ANY_TEXT)
  const found = here.length > 0 ? here : find(widened(call), query, ANY_TEXT)
  const reviewed = call.incognito ? [] : found.slice(0, Math.min(REVIVED_BY_SEARCH, limit))
  store.db.later(() => store.apply(weakReviews(reviewed, now)))
  return listPage(call, found, { ...args, limit })
}

/** A forgotten memory shows only its id and date, which is enough to restore the one that the user asks for. */
function list(call: Call, args: Args): string {
  const { shelf } = call
  const wanted = essence(args.query ?? '')
  const forgotten = args.all && mayRestore(call) ? shelf.seenBy('trash', 'memory') : []
  const memories = [...shelf.seenBy(args.all ? 'asked' : 'believed', 'memory'), ...forgotten].filter(
    (memory) => !wanted || essence(memory.text).includes(wanted),
  )
  return listPage(call, memories.sort(newestFirst), args, (record) => guardedLine(record, call))
}

function stats(call: Call): string {
  const { shelf, preferences, t, now } = call
  const memories = shelf.seenBy('believed', 'memory')
  const pinned = memories.filter((memory) => memory.pinned).length
  const faded = memories.length - shelf.seenBy('unprompted', 'memory', { ...preferences.settings, now }).length
  const forgotten = shelf.seenBy('trash', 'memory').length
  const summary = t(
    `现有 ${memories.length} 条：钉住 ${pinned}，已淡忘 ${faded}；另有 ${forgotten} 条已忘掉。`,
    `${memories.length} current: ${pinned} pinned, ${faded} faded; ${forgotten} more forgotten.`,
  )
  return `${summary}\n${contents(call)}`
}

export const memoryTool = defineTool({
  name: 'persona_memory',
  describe: (t, { voice }) =>
    t(
      `你的长期记忆。remember(text 一句一事；cue=何时用得上；${voice ? 'story=剧情里的' : 'all=所有项目通用'}；replaces=被更正的 id；day=日期，农历改填 lunar=月-日；time=对方要的提醒时刻 HH:MM)；recall(query${voice ? '' : '；all=所有项目'})；skip 不记这一轮；take_back 连上一轮；forget(id，或 query=整个人或事)；get 全文；timeline(query)。`,
      `Your lasting memory. remember(text: one fact; cue=when it matters; ${voice ? 'story=in a role-play' : 'all=holds in every project'}; replaces=id it corrects; day=date, or lunar=M-D; time=HH:MM if asked to remind); recall(query${voice ? '' : '; all=every project'}); skip: do not keep this turn; take_back: nor the last; forget(id, or query=a whole person or subject); get: full text; timeline(query).`,
    ),
  fields,
  unlisted: ['tags', 'pinned', 'limit', 'chars'],
  actions: {
    remember: { writes: 'all-unless-asked', keeps: true, run: rememberAsked },
    recall: { run: recall },
    review: {
      writes: 'all',
      run: (call, args) => change(call, args, call.t('复习过了。', 'Reviewed.'), (memory) => review(memory, call.now)),
    },
    update: {
      writes: 'all-unless-asked',
      keeps: true,
      run(call, args) {
        const { text, importance } = args
        return change(call, args, call.t('改好了。', 'Updated.'), (memory) => ({
          ...detailsIn(call, args, memory.due),
          text,
          ...(importance && withImportance(memory, importance)),
        }))
      },
    },
    pin: {
      writes: 'all',
      run(call, args) {
        const { pinned = true } = args
        return change(call, args, pinned ? call.t('钉住了。', 'Pinned.') : call.t('不再钉住。', 'Unpinned.'), () => ({
          pinned,
        }))
      },
    },
    skip: { run: skip },
    take_back: { writes: 'all', run: takeBack },
    forget: { writes: 'all', run: forgetAsked },
    restore: { writes: 'all', run: bringBack },
    list: { run: list },
    stats: { run: stats },
    index: { run: contents },
    day: { run: (call, args) => oneDay(call, need(args, 'day'), args) },
    get: { run: (call, args) => withHistory(widened(call), readable(call, need(args, 'id'), ...ANY_TEXT), args) },
    timeline: { run: (call, args) => timeline(call, need(args, 'query'), args) },
    related: { run: (call, args) => related(call, readable(call, need(args, 'id'), ...ANY_TEXT), args) },
    chapter: { run: (call, args) => book(call, args.chapter, args) },
  },
})
