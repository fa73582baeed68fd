import { connect, t } from '../data/index.ts'

import { App } from '../shell/app.tsx'
import { IconButton, Modal } from '../ui/index.ts'
import { setOverlaid } from './overlay.ts'
import type { Islands } from './types.ts'

// The worker starts while the panel is first drawn. If it fails, the panel asks again and says why.
connect().catch(() => {})

export function SettingsPanel({ workspaces, leave }: Islands['settings']): JSX.Element {
  function expand(): void {
    leave?.()
    setOverlaid(true)
  }
  const header = leave && <IconButton icon="expand" label={t('全屏打开', 'Open full size')} onClick={expand} />
  return <App workspaces={workspaces} place="settings" header={header} />
}

export function MainPanel({ workspaces }: Islands['main']): JSX.Element {
  return <App workspaces={workspaces} place="full" />
}

export function OverlayPanel({ workspaces }: Islands['overlay']): JSX.Element {
  const close = (): void => setOverlaid(false)
  return (
    <Modal label={t('念念', 'Keepsake')} size="screen" onClose={close}>
      <App
        workspaces={workspaces}
        place="full"
        header={<IconButton icon="close" label={t('回到对话', 'Back to the chat')} onClick={close} />}
      />
    </Modal>
  )
}
