import type { Translate } from '../../src/core/language.ts'
import type { ClientContext, Islands, Registration, SlotProps, Workspace } from './types.ts'

const ID = 'keepsake'
const NO_WORKSPACES: Workspace[] = []

/** Makes the React component for one of our islands; `read` turns DSH's props into plain values. */
export type Island = <Name extends keyof Islands>(
  name: Name,
  read: (props: SlotProps) => Islands[Name],
) => (props: SlotProps) => unknown

const conversationIn = (props: SlotProps): Islands['greeting'] => ({
  conversation: props.sessionId,
  running: props.useSession?.((session) => session.running) ?? false,
  blank: props.useSession?.((session) => session.blank) ?? false,
})

/** Whatever throws inside DSH's loader replaces its whole page with an error. */
export function safely(action: () => () => void): () => void {
  try {
    return action()
  } catch (error) {
    console.error('[keepsake]', error)
    return () => {}
  }
}

/** Fills DSH's slots, and returns how to empty them. Every difference between DSH's versions is settled here. */
export function fillSlots(ctx: ClientContext, island: Island, t: Translate): () => void {
  const { slots } = ctx
  const disposers: (() => void)[] = []
  /** Waits for the slot, for ever if this DSH has none such. */
  function whenDeclared(name: string, register: () => () => void): () => void {
    const dispose = safely(() => slots.inject(name, () => safely(register)))
    disposers.push(dispose)
    return dispose
  }
  const fill = (registration: Registration, component: ReturnType<Island>): (() => void) =>
    whenDeclared(registration.name, () => slots.register(registration, component))
  const entry = (name: string, label = () => t('念念', 'Keepsake')): Registration => ({
    name,
    id: ID,
    order: 50,
    label,
  })

  function startConversation(): void {
    const service = [ctx.get('uiWorkspace'), ctx.get('workspaces')].find((each) => each?.startSession)
    if (!service?.startSession)
      throw new Error(
        t(
          '请点 DSH 的“新建会话”，再点输入框里的开关。',
          'Start a new session in DSH, then use the toggle in its message box.',
        ),
      )
    service.startSession()
  }
  const panelIn = (props: SlotProps): Islands['main'] => ({
    workspaces: props.useWorkspaces?.((state) => state.items) ?? NO_WORKSPACES,
    startConversation,
  })

  let hasPanels = false
  let foldsToolRows = false

  fill(
    entry('conversation.input.left'),
    island('toggle', (props) => ({ ...conversationIn(props), startConversation })),
  )
  fill(entry('conversation.input.dock'), island('greeting', conversationIn))
  fill(
    entry('conversation.view', () => t('记忆', 'Memory')),
    island('memoryTab', conversationIn),
  )
  fill(
    entry('settings.section', () => t('念念 · 人格记忆', 'Keepsake')),
    island('settings', (props) => ({ ...panelIn(props), leave: hasPanels ? undefined : props.close })),
  )
  const icon = island('icon', () => ({}))
  fill({ ...entry('settings.section.icon'), key: ID }, icon)

  fill(
    { name: 'tool.call.toolview', key: 'persona_sticker' },
    island('stickerCall', ({ block }) => ({
      result: block?.content?.map((part) => part.text ?? '').join('\n'),
      failed: block?.isError ?? false,
      showsPicture: !foldsToolRows,
    })),
  )
  // A turn's tail became a list when tool rows began to be folded away. The older chain has room for one plugin only.
  const tail = 'conversation.chat.turnTail'
  whenDeclared(tail, () => {
    foldsToolRows = slots.spec?.(tail)?.kind !== 'chain'
    if (!foldsToolRows) return () => {}
    const read = ({ sessionId, turn }: SlotProps): Islands['stickerTail'] => ({
      conversation: sessionId,
      turn: typeof turn === 'object' ? turn.turn : (turn ?? -1),
    })
    return slots.register(entry(tail), island('stickerTail', read))
  })

  // Without main panels, a button in the sidebar's foot opens a layer over the page.
  const fallback = [
    fill(entry('shell.overlay'), island('overlay', panelIn)),
    fill(
      entry('sidebar.footer.action'),
      island('entry', ({ wide = true }) => ({ wide })),
    ),
  ]
  fill({ name: 'main', key: ID }, island('main', panelIn))
  whenDeclared('sidebar.panellist', () => {
    const dispose = slots.register(entry('sidebar.panellist'), icon)
    hasPanels = true
    for (const drop of fallback) drop()
    return dispose
  })

  return () => {
    for (const dispose of disposers) dispose()
  }
}
