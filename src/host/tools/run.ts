import { countTokens } from '../../core/prompt/tokens.ts'
import { Refusal } from '../../core/refusal.ts'
import type { Uses } from '../base.ts'
import type { ConversationFacts } from '../dsh-port.ts'
import type { Masking } from '../privacy/masking.ts'
import type { UnkeptWords } from '../privacy/unkept.ts'
import type { Unkept } from '../turns/decisions.ts'
import type { NoteLog } from '../turns/note-log.ts'
import type { Turns } from '../turns/turns.ts'
import { TOOLS } from './index.ts'
import type { Call, Tool, ToolNeeds } from './tool.ts'

interface Needs extends ToolNeeds, Uses<'shelves'> {
  turns: Turns
  noteLog: NoteLog
  masking: Masking
  unkeptWords: UnkeptWords
}

/** The arguments that end up in the store as text. */
const STORED_TEXT = ['text', 'title', 'name', 'url', 'cue', 'tags', 'entities']
/** How many records from the top of a tool's result the reply may be about. */
const LIKELY_ECHOED = 5

/** What the model is told when it would keep a text in such a turn. */
const NOT_KEPT: Partial<Record<Unkept, [zh: string, en: string]>> = {
  incognito: ['这段对话是无痕的，什么也没有写入。', 'This conversation is incognito; nothing was written.'],
  'learning-off': [
    '这张人物卡的学习开关是关着的，什么也没有写入。',
    'Learning is switched off for this card; nothing was written.',
  ],
  'off-the-record': [
    '对方这一轮说了别记，什么也没有写入。如果有要记的事，请对方单独再说一次。',
    'The user asked that this turn not be kept; nothing was written. If they do want something kept, ask them to say it again by itself.',
  ],
}

function maskArgs(args: Record<string, unknown>, mask: (text: string) => string): void {
  for (const field of STORED_TEXT) {
    const value = args[field]
    if (typeof value === 'string') args[field] = mask(value)
    else if (Array.isArray(value)) args[field] = value.map(mask)
  }
}

/** What a tool has shown is in the context like a note. */
function logShown({ store, turn, card, conversation, shown, sent }: Call, noteLog: NoteLog, result: string): void {
  const items = (sent ? [sent] : shown).map(({ id }) => ({ id, words: [] }))
  if (items.length === 0) return
  for (const { id } of shown.slice(0, LIKELY_ECHOED)) turn.evoked.add(id)
  const note = { anchor: turn.id, conversation, card: card.id, turn: turn.number, digest: '', items }
  noteLog.add(sent ? { ...note, kind: 'sticker', tokens: 0 } : { ...note, kind: 'tool', tokens: countTokens(result) })
  store.db.later(() => noteLog.save())
}

export async function runTool(needs: Needs, facts: ConversationFacts, name: string, input: unknown): Promise<string> {
  const { store, preferences, cards, folders, conversations, decisions, stories, capture, masking } = needs
  const { t } = preferences
  // A turn that no person began has nothing to go by.
  const turn = needs.turns.open(facts.id) ?? { id: '', number: 0, asked: '', earlier: [], typed: [], evoked: new Set() }
  const decision = decisions.get(turn.id)
  const state = conversations.resolve(facts)
  const switchedOn = conversations.cardOf(state)
  const card = switchedOn && cards.find(turn.switchedTo ?? decision?.card ?? switchedOn.id)
  const tool = TOOLS.find((each) => each.name === name)
  if (!tool || !card) throw new Refusal('forbidden', '这段对话没有开启人物卡。', 'No card is on in this conversation.')

  const args = tool.read(input)
  const { writes, keeps, run } = tool.actions[args.action] as Tool['actions'][string]
  const unkept = state.incognito ? 'incognito' : (decision?.unkept ?? (card.learning ? undefined : 'learning-off'))
  const incognito = unkept === 'incognito'
  const refusal = unkept && (incognito ? writes : keeps && 'text' in args) && NOT_KEPT[unkept]
  if (refusal) throw new Refusal('forbidden', ...refusal)

  const shelf = (await needs.shelves.of(card.id)).from(await needs.turns.viewpointOf(facts, state, card))
  const masked = new Set<string>()
  if (writes) {
    const withheld = await needs.unkeptWords.before(turn, facts.id, turn.typed)
    if (withheld.isIn(STORED_TEXT.flatMap((field) => Reflect.get(args, field) ?? []).join('\n')))
      throw new Refusal(
        'forbidden',
        '这里写到了对方先前不让记下的话，什么也没有写入。去掉那部分再写；对方若改了主意，可以在“记忆”页点“还是记下”。',
        'This tells of something that was not to be kept; nothing was written. Leave that part out. If the user has changed their mind, they can click "Keep it after all" in the Memory tab.',
      )
    await store.db.writable()
    maskArgs(args, (text) => {
      const result = masking.mask(text, writes, {
        card: card.id,
        user: turn.asked,
        before: needs.turns.open(facts.id)?.before,
      })
      for (const rule of result.masked) masked.add(rule)
      return result.text
    })
  }
  const call: Call = {
    ...{ store, preferences, cards, folders, conversations, decisions, stories, capture, ...preferences.moment },
    ...{ t, card, shelf, turn, incognito, conversation: facts.id, project: facts.project, shown: [] },
  }
  const result = await run(call, args)
  logShown(call, needs.noteLog, result)
  const rules = [...masked].join(t('、', ', '))
  return rules ? `${result}\n${t(`存之前遮掉了：${rules}`, `Masked before storing: ${rules}`)}` : result
}
