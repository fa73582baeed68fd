import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { apply } from '../../../panel/dsh/client.ts'
import { fillSlots } from '../../../panel/dsh/slots.ts'
import { translator } from '../../../src/core/language.ts'

vi.mock('react', () => ({}))
vi.mock('/keepsake/embed.js', () => ({ setLanguage() {}, release() {} }))

const TAIL = 'conversation.chat.turnTail'
const SHARED = {
  'conversation.input.left': 'list',
  'conversation.input.dock': 'list',
  'conversation.view': 'list',
  'settings.section': 'list',
  'tool.call.toolview': 'keyed',
  'shell.overlay': 'list',
  'sidebar.footer.action': 'list',
}
const OLDER = { ...SHARED, [TAIL]: 'chain' }
const NEWER = {
  ...SHARED,
  [TAIL]: 'list',
  main: 'keyed',
  'sidebar.panellist': 'list',
  'settings.section.icon': 'keyed',
}

/** DSH's client context, as strict as the real one about undeclared slots and missing keys. */
function context(declared) {
  const kinds = { ...declared }
  const filled = new Map()
  const waiting = new Set()
  const ctx = {
    filled,
    active: 'en',
    listeners: new Set(),
    locale: { getLocale: () => ({ active: ctx.active }) },
    on: (_, listener) => ctx.listeners.add(listener) && (() => ctx.listeners.delete(listener)),
    effect: (start) => Object.assign(ctx, { release: start() }),
    declare(more) {
      Object.assign(kinds, more)
      for (const wait of [...waiting]) if (wait.name in more) wait.undo = wait.register()
    },
    slots: {
      spec: (name) => kinds[name] && { kind: kinds[name] },
      inject(name, register) {
        const wait = { name, register, undo: kinds[name] && register() }
        waiting.add(wait)
        return () => waiting.delete(wait) && wait.undo?.()
      },
      register(entry, component) {
        const needed = { list: 'id', keyed: 'key', chain: 'select' }[kinds[entry.name]]
        if (!entry[needed]) throw new Error(`${entry.name} refuses this entry`)
        filled.set(entry.name, { ...entry, component })
        return () => filled.delete(entry.name)
      },
    },
  }
  return ctx
}

function fill(ctx) {
  fillSlots(ctx, (name, read) => (props) => ({ name, ...read(props) }), translator('en'))
  return (slot, props = {}) => ctx.filled.get(slot).component(props)
}

const block = { content: [{ text: 'Sent' }] }
const close = () => {}
let sent

beforeEach(() => {
  sent = []
  vi.spyOn(console, 'error').mockImplementation(() => {})
  vi.stubGlobal('fetch', async (_, { body }) => sent.push(JSON.parse(body)) && Response.json({}))
})
afterEach(() => vi.unstubAllGlobals())

test('the older DSH gets an overlay, and stickers in the tool row alone', () => {
  const ctx = context(OLDER)
  const draw = fill(ctx)
  expect([...ctx.filled.keys()].sort()).toEqual(Object.keys(SHARED).sort())
  expect(draw('tool.call.toolview', { block })).toMatchObject({ result: 'Sent', showsPicture: true })
  expect(draw('settings.section', { close }).leave).toBe(close)
})

test.for(['before', 'after'])(
  'a newer DSH that declares its slots %s we load gets a panel, and stickers in the tail alone',
  (when) => {
    const ctx = context(when === 'before' ? NEWER : {})
    const draw = fill(ctx)
    if (when === 'after') ctx.declare(NEWER)
    expect(Object.keys(NEWER).filter((slot) => !ctx.filled.has(slot))).toEqual([
      'shell.overlay',
      'sidebar.footer.action',
    ])
    expect(ctx.filled.get('main').key).toBe(ctx.filled.get('sidebar.panellist').id)
    expect(draw('tool.call.toolview', { block }).showsPicture).toBe(false)
    expect(draw(TAIL, { sessionId: 's', turn: { turn: 3 } })).toEqual({
      name: 'stickerTail',
      conversation: 's',
      turn: 3,
    })
    expect(draw('conversation.input.left', { sessionId: 's' })).toEqual({
      name: 'toggle',
      startConversation: expect.any(Function),
      blank: false,
      conversation: 's',
      running: false,
    })
    expect(draw('settings.section', { close }).leave).toBeUndefined()
  },
)

test('a slot that refuses us costs only that slot', () => {
  const ctx = context({ ...OLDER, 'conversation.input.dock': 'chain' })
  apply(ctx)
  expect(Object.keys(SHARED).filter((slot) => !ctx.filled.has(slot))).toEqual(['conversation.input.dock'])
})

test('a context that lacks everything never makes it throw', () => {
  expect(() => apply({})).not.toThrow()
  expect(() => apply({ effect: (start) => start() })).not.toThrow()
})

test('it reports the locale on load and on change, and releases all that it took', () => {
  const ctx = context(NEWER)
  apply(ctx)
  ctx.active = 'zh'
  for (const listener of ctx.listeners) listener()
  expect(sent.map(({ language }) => language)).toEqual(['en', 'zh'])
  expect(sent[0].zone).toBe(Intl.DateTimeFormat().resolvedOptions().timeZone)
  expect(ctx.filled.get('conversation.view').label()).toBe('记忆')
  ctx.release()
  expect([ctx.filled.size, ctx.listeners.size]).toEqual([0, 0])
})
