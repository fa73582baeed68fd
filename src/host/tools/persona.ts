import * as v from 'valibot'
import { isFirstWord, newId } from '../../core/ids.ts'
import { holdsWords } from '../../core/lore/keys.ts'
import { forget } from '../../core/memory/forgetting.ts'
import { FIRST_STORY } from '../../core/memory/lines.ts'
import { isDownloaded } from '../../core/prompt/mode.ts'
import { weightTitle } from '../../core/prompt/weights.ts'
import { create } from '../../core/records/edit.ts'
import { byOrder, type Card, type Rec } from '../../core/records/schema.ts'
import { fromTemplate } from '../../core/records/templates.ts'
import { Refusal } from '../../core/refusal.ts'
import { fold } from '../../core/search/text.ts'
import { type ArgsOf, type Call, defineTool, FIELD, need, whole } from './tool.ts'

const fields = {
  card: FIELD.line,
  name: FIELD.line,
  title: FIELD.line,
  text: FIELD.text,
  value: whole(0, 100),
  remove: v.boolean(),
}
type Args = ArgsOf<typeof fields>

const DECLINES = /^\s*(不|别|先不|算了|取消|no\b|nope|don'?t|do not|cancel|wait)/i

/** Other cards and DSH's tools, which leaving the card also brings, are not for a stranger's prompt or an unattended turn. */
function requireTrust({ card, turn }: Call, isTrusted = !isDownloaded(card)): void {
  if (isFirstWord(turn.id) && !turn.asked)
    throw new Refusal('forbidden', '对方还没开口，先只说话。', 'The user has not written yet; only talk for now.')
  if (isTrusted) return
  throw new Refusal(
    'forbidden',
    '导入的角色卡不能这样做。请对方自己动手：右键或长按输入框里的人物卡开关，可以关掉、换卡或选“工作”。',
    'An imported card may not do this. Ask the user to right-click or hold the card\'s toggle in the composer, where they can switch it off, change card or pick "Work".',
  )
}

/** Another card is within reach only if the user named it, or has just answered a reply that did. */
function target(call: Call, name: string | undefined): Card {
  const { cards, card, turn } = call
  if (name && ![card.id, card.name].some((own) => fold(own) === fold(name))) requireTrust(call)
  const wanted = name ? cards.named(name) : card
  const names = (text = ''): boolean => [wanted.id, wanted.name].some((each) => holdsWords(fold(text), fold(each)))
  const confirmed = names(turn.earlier.at(-1)) && !DECLINES.test(turn.asked)
  if (wanted.id === card.id || names(turn.asked) || confirmed || turn.evoked.has(wanted.id)) return wanted
  throw new Refusal(
    'forbidden',
    `card：对方没有提到「${wanted.name}」。先说出这个名字问问对方，得到同意再来。`,
    `card: the user has not named ${wanted.name}. Ask them, saying that name, and try again once they agree.`,
  )
}

function status({ cards, t }: Call, card: Card): string {
  const { entries, weights } = cards.parts(card)
  return [
    `[${card.id}] ${card.name}${card.title && ` · ${card.title}`}`,
    ...entries.toSorted(byOrder).map((entry) => `entry [${entry.id}] ${entry.title}`),
    ...weights.toSorted(byOrder).map((weight) => `weight [${weight.id}] ${weightTitle(weight, t)} = ${weight.value}`),
  ].join('\n')
}

/** Changes, adds or removes the entry or weight that `title` names. */
function editPart(
  call: Call,
  args: Args,
  kind: 'entry' | 'weight',
  change: () => { text: string; by: 'model' } | { value: number },
): string {
  const { store, t, now } = call
  const card = target(call, args.card)
  const title = need(args, 'title')
  const parts: Rec<'entry' | 'weight'>[] = store.live(card.id, kind)
  const namesOf = (part: Rec<'entry' | 'weight'>): (string | null)[] =>
    part.kind === 'weight' ? [part.key, weightTitle(part, t)] : [part.title]
  const part = parts.find((each) =>
    [each.id, ...namesOf(each)].some((name) => name?.toLowerCase() === title.toLowerCase()),
  )
  if (args.remove && !part)
    throw new Refusal('not-found', `title：卡上没有“${title}”`, `title: the card has no "${title}"`)
  if (part) store.update(part, args.remove ? forget(part, now) : change())
  else
    store.add({ kind, card: card.id, title, order: Math.max(-1, ...parts.map((each) => each.order)) + 1, ...change() })
  return `${t('改好了。', 'Changed.')}\n${status(call, card)}`
}

function createCard(call: Call, args: Args): string {
  const { store, t, turn } = call
  requireTrust(call)
  const [draft, ...parts] = fromTemplate('companion', t)
  const card = create({ ...draft, name: need(args, 'name'), title: args.title ?? '' }, call)
  const own = args.text
    ? [{ kind: 'entry' as const, card: card.id, title: t('设定', 'Character'), text: args.text }]
    : []
  const kept = parts.filter((part) => own.length === 0 || part.kind !== 'entry')
  store.write([card, ...[...own, ...kept].map((part) => create(part, call))])
  turn.evoked.add(card.id)
  return `${t('建好了，还没有换过去。', 'Created, and not switched to.')}\n${status(call, card)}`
}

/** Goes on with the story of that name, or else begins one. */
function turnToStory(call: Call, { name = '' }: Args): string {
  const { store, conversations, decisions, stories, conversation, card, turn, t } = call
  requireTrust(call, true)
  if (!card.voice)
    throw new Refusal('invalid', '工作笔记按项目分开，没有故事。', 'Work notes go by project, and have no stories.')
  const known = stories.list(card.id).find((story) => fold(story.name) === fold(name.trim()))
  const here = call.shelf.viewpoint.line ?? FIRST_STORY
  // The user's own request may have begun it a moment ago.
  const isBegun = here !== FIRST_STORY && !store.get(here)
  const line = known?.id ?? (isBegun ? here : newId())
  store.db.transaction(() => {
    conversations.adopt(conversation, { ...conversations.get(conversation), card: card.id })
    conversations.save(conversation, { line })
    decisions.move(turn.id, line)
    decisions.save()
    if (!decisions.get(turn.id)?.unkept) stories.play(card.id, line, name.trim())
  })
  return known
    ? t(`接着讲「${known.name}」。`, `Going on with "${known.name}".`)
    : t(
        '新故事开始了。先前的剧情留在原来的故事里，在这里没有发生过；对方的真实情况照旧。',
        'A new story has begun. The earlier plot stays in its own story and never happened here; what is real about the user still holds.',
      )
}

export const personaTool = defineTool({
  name: 'persona',
  describe: (t, { voice }) =>
    t(
      `人物卡。work 取得文件和命令的工具；${voice ? 'story(name) 新开或换故事；' : ''}switch(card)；create(name, text)；edit(name, title, text=开场白)；entry(title, text 或 remove)；weight(title, value 或 remove)。card 是名字或 id，默认为当前这张；别的卡要对方点名或同意才能动。`,
      `Character cards. work: get the tools for files and commands; ${voice ? 'story(name): start or change a story; ' : ''}switch(card); create(name, text); edit(name, title, text=greeting); entry(title, text or remove); weight(title, value or remove). card is a name or id, by default the current one; the user must name or confirm any other.`,
    ),
  fields,
  actions: {
    status: { run: (call, args) => status(call, target(call, args.card)) },
    list: {
      run: ({ cards, card }) =>
        cards
          .live()
          .filter(({ id }) => id === card.id || !isDownloaded(card))
          .map(({ id, name, title }) => `${id === card.id ? '●' : '○'} [${id}] ${name} ${title}`)
          .join('\n'),
    },
    work: {
      async run(call) {
        const { conversations, conversation, card, t } = call
        const state = conversations.get(conversation)
        requireTrust(call, conversations.modeOf({ ...state, mode: 'work' }, card) === 'work')
        await conversations.choose(conversation, { card: state.card ?? card.id, mode: 'work' })
        return t('文件和命令的工具都在了，接着做吧。', 'The tools for files and commands are here; carry on.')
      },
    },
    off: {
      async run(call) {
        const { conversations, conversation, t } = call
        requireTrust(call)
        await conversations.choose(conversation, { card: null })
        return t('这段对话的人物卡已关闭。', 'The card is off in this conversation.')
      },
    },
    switch: {
      async run(call, args) {
        const card = target(call, need(args, 'card'))
        await call.conversations.choose(call.conversation, { card: card.id })
        call.turn.switchedTo = card.id
        return call.t(`已换成 [${card.id}] ${card.name}。`, `Switched to [${card.id}] ${card.name}.`)
      },
    },
    story: { writes: 'all', run: turnToStory },
    create: { writes: 'all-but-names', run: createCard },
    edit: {
      writes: 'all-but-names',
      run(call, args) {
        const { card, title, text } = args
        const name = args.name === undefined ? undefined : need(args, 'name')
        const edited = call.store.update(target(call, card), { name, title, greeting: text })
        return `${call.t('改好了。', 'Changed.')}\n${status(call, edited)}`
      },
    },
    entry: {
      writes: 'all-but-names',
      run: (call, args) => editPart(call, args, 'entry', () => ({ text: need(args, 'text'), by: 'model' })),
    },
    weight: {
      writes: 'all-but-names',
      run: (call, args) => editPart(call, args, 'weight', () => ({ value: need(args, 'value') })),
    },
    delete: {
      writes: 'all-but-names',
      run(call, args) {
        requireTrust(call)
        const card = target(call, need(args, 'card'))
        call.store.update(card, forget(card, call.now))
        return call.t(
          `[${card.id}] ${card.name} 已放进回收站，可以在面板里恢复。`,
          `[${card.id}] ${card.name} is in the trash; the panel can restore it.`,
        )
      },
    },
  },
})
