import { Hono } from 'hono'
import * as v from 'valibot'
import { check } from '../../core/check.ts'
import { newId } from '../../core/ids.ts'
import { agenda } from '../../core/memory/agenda.ts'
import type { Fork } from '../../core/memory/branches.ts'
import { greetingText, needsUserName } from '../../core/prompt/card.ts'
import { isDownloaded, MODES, type Mode } from '../../core/prompt/mode.ts'
import { Id, Line } from '../../core/records/fields.ts'
import type { Card } from '../../core/records/schema.ts'
import { Refusal } from '../../core/refusal.ts'
import type { Uses } from '../base.ts'
import { within } from '../jobs/within.ts'
import type { Capture } from '../learning/capture.ts'
import type { Conversations, Switch } from '../turns/conversations.ts'
import type { Decisions, Unkept } from '../turns/decisions.ts'
import type { Forks } from '../turns/forks.ts'
import type { NoteLog } from '../turns/note-log.ts'
import type { Stories } from '../turns/stories.ts'
import { type CardSummary, summaryOf } from './cards.ts'
import { json } from './input.ts'

const OFFER_DAYS = 30

const Choice = v.strictObject({
  card: v.nullable(Id),
  incognito: v.optional(v.boolean()),
  mode: v.optional(v.picklist(MODES)),
  /** A story's id, `first` or `new`. */
  story: v.optional(Id),
})
const Name = v.strictObject({ name: v.pipe(Line, v.trim()) })
const Introduction = v.strictObject({ default: v.picklist(['none', 'workspace', 'all']) })

interface Description {
  /** Null when the conversation is off. */
  card: string | null
  incognito: boolean
  /** Null when the conversation is off. */
  mode: Mode | null
  isDownloaded: boolean
  /** The story that it follows, which is not among `stories` until something is said in it. Null without a character. */
  story: string | null
  fork?: Fork
  /** The one last played comes first. */
  stories: { id: string; name: string }[]
  /** The greeting has a place for the user's name, and they have not been asked for it. */
  asksName: boolean
  /** A date is coming up, and the user has not said whether this card may speak first. */
  offersFirstWord: boolean
  /** The card that is on or, when off, the one that switching on would use. */
  shown: CardSummary | null
  /** The opening line, with macros expanded; empty when off. */
  greeting: string
  /** False while the master switch is off. */
  enabled: boolean
  /** False until the user has answered the offer that comes with the first switch-on. */
  introduced: boolean
  /** The turns that were left out by somebody's judgement, which the user may overrule. Oldest first. */
  unkept: { id: string; number: number; why: Unkept; isLatest: boolean }[]
}

interface Needs extends Uses<'store' | 'preferences' | 'shelves' | 'dsh'> {
  conversations: Conversations
  decisions: Decisions
  stories: Stories
  forks: Forks
  capture: Capture
  noteLog: NoteLog
}

export function conversationRoutes({
  store,
  preferences,
  shelves,
  conversations,
  decisions,
  stories,
  forks,
  capture,
  noteLog,
  dsh,
}: Needs) {
  const { db } = store

  async function switchOf(id: string): Promise<Switch> {
    const facts = await dsh.describe(id)
    return facts ? conversations.resolve(facts) : conversations.get(id)
  }

  function lineFor(card: string | null, story: string): string {
    if (story === 'new') return newId()
    if (card && stories.list(card).some(({ id }) => id === story)) return story
    throw new Refusal('not-found', 'story：这张卡没有这个故事', 'story: the card has no such story')
  }

  async function awaitsConsent(card: Card): Promise<boolean> {
    if (card.speaksFirst !== undefined || !card.recall) return false
    // The toggle must not wait for a large shelf.
    const shelf = await within(100, shelves.of(card.id)).catch(() => undefined)
    return shelf !== undefined && agenda(shelf, preferences.moment, OFFER_DAYS).some(({ stage }) => stage !== 'past')
  }

  async function describe(id: string): Promise<Description> {
    const facts = await dsh.describe(id)
    const state = facts ? conversations.resolve(facts) : conversations.get(id)
    const card = conversations.cardOf(state)
    const shown = card ?? conversations.lastUsed(state)
    const mode = card ? conversations.modeOf(state, card) : null
    const latest = decisions.latestIn(id)?.id
    const inherited = facts?.fork
    return {
      unkept: decisions
        .unkeptIn(id)
        .flatMap(({ id, number, unkept: why }) =>
          why && why !== 'incognito' && why !== 'learning-off' ? { id, number, why, isLatest: id === latest } : [],
        ),
      card: card?.id ?? null,
      incognito: state.incognito,
      mode,
      story: card?.voice ? stories.followed(card.id, id, state.line, inherited?.messages) : null,
      fork: card && inherited && (await forks.pointOf(id)),
      stories: card?.voice ? stories.list(card.id) : [],
      offersFirstWord: card !== undefined && mode === 'chat' && !state.incognito && (await awaitsConsent(card)),
      isDownloaded: card !== undefined && isDownloaded(card),
      asksName: card !== undefined && needsUserName(card) && !state.incognito && !db.state(`asked name ${card.id}`),
      shown: shown ? summaryOf(shown) : null,
      greeting: card ? greetingText(card, preferences.t, id) : '',
      enabled: preferences.settings.enabled,
      introduced: db.state<boolean>('introduced') ?? false,
    }
  }

  return new Hono()
    .delete('conversations', async (c) => {
      const on = await conversations.allOn()
      await conversations.switchAll(on, false)
      return c.json(on)
    })
    .put('conversations', json(v.array(v.object({ id: Id, card: Id }))), async (c) => {
      await conversations.switchAll(c.req.valid('json'), true)
      return c.json({})
    })
    .post('conversations/:id/keep', json(v.strictObject({ turn: Id })), async (c) => {
      await capture.keepAfterAll(c.req.valid('json').turn)
      return c.json(await describe(c.req.param('id')))
    })
    .get('conversations/:id', async (c) => c.json(await describe(c.req.param('id'))))
    .put('conversations/:id', json(Choice), async (c) => {
      const { id } = check(v.object({ id: Id }), c.req.param())
      const { story, ...choice } = c.req.valid('json')
      await conversations.choose(id, {
        ...choice,
        ...(story && { line: lineFor(choice.card, story) }),
        ...(choice.mode && { trusted: choice.mode === 'work' ? choice.card : null }),
      })
      return c.json(await describe(id))
    })
    .post('conversations/:id/first-word', json(v.strictObject({ speaksFirst: v.boolean() })), async (c) => {
      const card = conversations.cardOf(await switchOf(c.req.param('id')))
      if (card) store.update(card, c.req.valid('json'))
      return c.json(await describe(c.req.param('id')))
    })
    .post('conversations/:id/name', json(Name), async (c) => {
      const card = conversations.cardOf(await switchOf(c.req.param('id')))
      const { name } = c.req.valid('json')
      if (card && name) store.update(card, { userName: name })
      if (card) db.setState(`asked name ${card.id}`, true)
      return c.json(await describe(c.req.param('id')))
    })
    .post('conversations/:id/introduction', json(Introduction), async (c) => {
      const id = c.req.param('id')
      const answer = c.req.valid('json')
      const { card } = await switchOf(id)
      const project = (await dsh.describe(id))?.project
      if (answer.default === 'all') preferences.change({ defaultCard: card })
      if (answer.default === 'workspace' && project) {
        preferences.change({ workspaceCards: { ...preferences.settings.workspaceCards, [project]: card } })
      }
      db.setState('introduced', true)
      return c.json(await describe(id))
    })
    .get('conversations/:id/notes', (c) =>
      c.json(
        noteLog.of(c.req.param('id')).flatMap(({ card, turn, kind, tokens, items }) => {
          if (kind === 'farewell' || kind === 'return' || kind === 'greeting') return []
          const picture = kind === 'sticker' ? store.find('sticker', items[0]?.id ?? '')?.picture : undefined
          return { card, turn, kind, tokens, items, picture }
        }),
      ),
    )
}
