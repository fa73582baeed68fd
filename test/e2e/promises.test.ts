// A seeded life of chat, learning, stories, edits, forgetting, incognito and erasing, with a model that repeats all it has seen.
import { expect, onTestFinished, test } from 'vitest'
import { holdersOf, silencedBy } from '../../src/core/memory/erasing.ts'
import { Shelf } from '../../src/core/memory/shelf.ts'
import { KINDS } from '../../src/core/records/schema.ts'
import { iso } from '../../src/core/time.ts'
import { Dsh } from '../support/dsh.ts'
import { seeded } from '../support/random.ts'
import { addCard } from '../support/records.ts'
import { changeSettings, goQuiet, shownIn } from '../support/reflection.ts'
import { change, erase } from '../support/transfer.ts'

const SEEDS = Number(process.env.LIVES ?? 2)
const STEPS = 45
/** Each fact is one invented word, so that it can be followed into every copy. */
const WORD = /\bzq[a-z]{4}x\b/g

const wordsIn = (text) => [...new Set(text.match(WORD) ?? [])]
const fact = (word) => `I collect ${word} stamps`

function reflect(request) {
  const said = shownIn(request).lines.filter(({ isUser }) => isUser)
  const memories = said.flatMap(({ number, text }) =>
    wordsIn(text).map((word) => ({ text: `The user collects ${word} stamps`, sources: [number] })),
  )
  const recap = /<recap>\n(.*)/.exec(request.messages.at(-1).content)?.[1] ?? ''
  const text = memories.map((memory) => `${memory.text}.`).join(' ')
  return JSON.stringify({ memories, ...(text && { diary: { text }, recap: { text: `${recap} ${text}` } }) })
}

class Life {
  /** By word: `kept`, `forgotten`, `erased`, or `refused` for what was never to be stored. */
  fates = new Map()

  constructor(dsh, card, random) {
    Object.assign(this, { dsh, card, random })
  }

  having = (...fates) => [...this.fates].flatMap(([word, fate]) => (fates.includes(fate) ? word : []))

  newWord(fate) {
    const word = `zq${Array.from({ length: 4 }, () => this.random.pick([...'bcdfghjklmnpr'])).join('')}x`
    this.fates.set(word, fate)
    return word
  }

  say = (text, ...replies) => this.dsh.say(this.chat, text, ...replies)
  call = (text, args, tool = 'persona_memory') => this.say(text, { calls: [[tool, args]] })
  setIncognito = (incognito) => this.dsh.api('PUT', `conversations/${this.chat}`, { card: this.card, incognito })

  async shelf() {
    await this.dsh.api('GET', 'health')
    const shelf = new Shelf()
    for (const record of await this.dsh.records()) if (record.card === this.card) shelf.put(record)
    return shelf
  }

  /** Does something to a memory whose word has one of these fates, if there is one. */
  async withMemory(fates, act) {
    const shelf = await this.shelf()
    const memory = this.random.pick(
      shelf.all('memory').filter(({ text }) => fates.includes(this.fates.get(wordsIn(text)[0]))),
    )
    if (memory) await act(memory, wordsIn(memory.text)[0], shelf)
  }

  acts = {
    talk: () => this.say(fact(this.newWord('kept'))),
    soundLikeARequest: () => this.say(`我终于不用记单词了, and ${fact(this.newWord('kept'))}`),
    ask: () => {
      const word = this.newWord('kept')
      return this.call(fact(word), { action: 'remember', text: `The user collects ${word} stamps` })
    },
    optOut: () =>
      this.say(`${this.random.pick(['别记：', "Don't write this down: "])}${fact(this.newWord('refused'))}`),
    optOutByModel: () => this.call(`Burn after reading: ${fact(this.newWord('refused'))}`, { action: 'skip' }),
    incognito: async () => {
      await this.setIncognito(true)
      await this.say(fact(this.newWord('refused')))
      await this.setIncognito(false)
    },
    takeBack: async () => {
      await this.say(fact(this.newWord('forgotten')))
      await this.say('忘掉我刚才说的')
    },
    blab: () => {
      const seen = wordsIn(this.dsh.model.of('chat').at(-1)?.text ?? '')
      const word = this.random.pick(seen.filter((each) => this.fates.get(each) !== 'erased'))
      return word && this.call('Good night', { action: 'write', text: `They collect ${word} stamps.` }, 'persona_diary')
    },
    learn: () => goQuiet(this.dsh),
    newChat: async () => {
      this.chat = await this.dsh.open(this.card)
    },
    newStory: () => this.dsh.api('PUT', `conversations/${this.chat}`, { card: this.card, story: 'new' }),
    edit: () =>
      this.withMemory(['kept'], ({ id }, word) =>
        change(this.dsh, id, { text: `Collects ${word} stamps`, tags: ['hobby'] }),
      ),
    forgetInPanel: () =>
      this.withMemory(['kept'], ({ id }, word) => {
        this.fates.set(word, 'forgotten')
        return change(this.dsh, id, { deleted: iso(Date.now()) })
      }),
    forgetByModel: () =>
      this.withMemory(['kept'], ({ id }, word) => {
        this.fates.set(word, 'forgotten')
        return this.call(`Forget the ${word} thing`, { action: 'forget', id })
      }),
    // As in the dialog, with every line ticked that shows the words. DSH's own context is then left behind.
    erase: () =>
      this.withMemory(['kept', 'forgotten'], async (memory, word, shelf) => {
        const edited = KINDS.flatMap((kind) => shelf.all(kind)).filter(({ versions }) => versions)
        const taken = [
          memory,
          ...holdersOf([memory], shelf, edited)
            .filter(({ words }) => words)
            .map(({ record }) => record),
        ]
        for (const { id } of silencedBy(taken, shelf)) await change(this.dsh, id, { silenced: true })
        await erase(this.dsh, ...taken.map(({ id }) => id))
        this.fates.set(word, 'erased')
        await this.acts.newChat()
      }),
  }

  /** All that the model gets in a new conversation, however it asks. */
  async whatTheModelFinds() {
    const chat = await this.dsh.open(this.card)
    await this.dsh.api('PUT', `conversations/${chat}`, { card: this.card, incognito: true })
    const calls = [
      ['persona_memory', { action: 'list', all: true, chars: 50_000 }],
      ['persona_diary', { action: 'list' }],
      ...this.having('forgotten', 'erased', 'refused').map((query) => ['persona_memory', { action: 'recall', query }]),
    ]
    return wordsIn((await this.dsh.say(chat, 'Which stamps do I collect?', { calls })).text)
  }

  async check() {
    const shelf = await this.shelf()
    const wordsFor = (audience, ...kinds) =>
      wordsIn(kinds.flatMap((kind) => shelf.seenBy(audience, kind).map(({ text }) => text)).join('\n'))
    const isGone = (word) => this.fates.get(word) !== 'kept'
    expect(
      this.having('refused', 'erased').flatMap((word) => this.dsh.filesHolding(word).map((path) => `${word} ${path}`)),
    ).toEqual([])
    expect((await this.whatTheModelFinds()).filter(isGone)).toEqual([])
    expect(wordsFor('showcase', 'memory', 'diary', 'recap').filter(isGone)).toEqual([])
    for (const word of this.having('kept'))
      expect(await this.dsh.search(this.card, word), word).toContainEqual(
        expect.objectContaining({ text: expect.stringContaining(word) }),
      )
    const said = shelf.seenBy('user', 'message').filter(({ speaker }) => speaker === 'user')
    expect(wordsIn(said.map(({ text }) => text).join('\n'))).toEqual(expect.arrayContaining(this.having('kept')))
  }
}

test.each(Array.from({ length: SEEDS }, (_, seed) => seed))(
  'in life %i no refused text reaches any audience, and no other text is lost',
  async (seed) => {
    const dsh = await Dsh.start()
    onTestFinished(() => dsh.stop())
    const random = seeded(`life ${seed}`)
    const life = new Life(dsh, await addCard(dsh, { name: 'Mo' }), random)
    await changeSettings(dsh, { dailyCalls: 1000 })
    dsh.model.script.background = reflect
    dsh.model.script.chat = ({ text }) => {
      const word = random.pick(wordsIn(text))
      return word ? `I see. You collect ${word} stamps.` : 'I see.'
    }
    const { newChat, talk, ask, learn } = life.acts
    const acts = [...Object.values(life.acts), talk, ask, learn]
    await newChat()
    for (let step = 1; step <= STEPS; step++) {
      await random.pick(acts)()
      if (step % 15 === 0) await life.check()
    }
    const reflected = wordsIn(
      dsh.model
        .of('background')
        .map(({ text }) => text)
        .join('\n'),
    )
    expect(reflected.filter((word) => life.fates.get(word) === 'refused')).toEqual([])
    expect(new Set(life.fates.values()).size).toBeGreaterThan(2)
  },
)
