import type { JSX } from 'preact'
import { useLayoutEffect } from 'preact/hooks'
import { connect } from '../data/api.ts'
import { t } from '../data/language.ts'
import { workspaces } from '../data/state.ts'
import { App } from '../shell/app.tsx'
import { IconButton } from '../ui/button.tsx'
import { Modal } from '../ui/dialog.tsx'
import { openFullSize } from './sidebar.tsx'
import type { Islands, Workspace } from './types.ts'

// The worker starts while the panel is first drawn. If it fails, the panel asks again and says why.
connect().catch(() => {})

function useWorkspaces(list: Workspace[]): void {
  useLayoutEffect(() => {
    workspaces.value = list
  }, [list])
}

export function SettingsPanel({ workspaces, leave }: Islands['settings']): JSX.Element {
  useWorkspaces(workspaces)
  function expand(): void {
    leave?.()
    openFullSize()
  }
  const header = leave && <IconButton icon="expand" label={t('全屏打开', 'Open full size')} onClick={expand} />
  return <App place="settings" header={header} />
}

export function MainPanel({ workspaces }: Islands['main']): JSX.Element {
  useWorkspaces(workspaces)
  return <App place="full" />
}

export function OverlayPanel({ workspaces, close }: Islands['overlay'] & { close: () => void }): JSX.Element {
  useWorkspaces(workspaces)
  return (
    <Modal label={t('念念', 'Keepsake')} size="screen" onClose={close}>
      <App
        place="full"
        header={<IconButton icon="close" label={t('回到对话', 'Back to the chat')} onClick={close} />}
      />
    </Modal>
  )
}
