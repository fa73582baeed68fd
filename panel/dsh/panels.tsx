import type { ComponentChildren } from 'preact'
import { OpenChat, wantChat } from '../chat/wanted-chat.ts'
import { connect, t } from '../data/index.ts'
import { App } from '../shell/app.tsx'
import { IconButton, Modal } from '../ui/index.ts'
import { setOverlaid } from './overlay.ts'
import type { Islands } from './types.ts'

// The worker starts while the panel is first drawn. If it fails, the panel asks again and says why.
connect().catch(() => {})

type Props = Islands['main'] & { header?: ComponentChildren; leave?: () => void }

function FullPanel({ startConversation, leave, ...app }: Props): JSX.Element {
  function openChat(card: string): void {
    wantChat(card, startConversation)
    leave?.()
  }
  return (
    <OpenChat.Provider value={openChat}>
      <App {...app} place="full" />
    </OpenChat.Provider>
  )
}

export function SettingsPanel({ workspaces, leave }: Islands['settings']): JSX.Element {
  function expand(): void {
    leave?.()
    setOverlaid(true)
  }
  const header = leave && <IconButton icon="expand" label={t('全屏打开', 'Open full size')} onClick={expand} />
  return <App workspaces={workspaces} place="settings" header={header} />
}

export const MainPanel = (props: Islands['main']): JSX.Element => <FullPanel {...props} />

export function OverlayPanel(props: Islands['overlay']): JSX.Element {
  const close = (): void => setOverlaid(false)
  return (
    <Modal label={t('念念', 'Keepsake')} size="screen" onClose={close}>
      <FullPanel
        {...props}
        leave={close}
        header={<IconButton icon="close" label={t('回到对话', 'Back to the chat')} onClick={close} />}
      />
    </Modal>
  )
}
