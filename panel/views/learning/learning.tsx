import type { JSX } from 'preact'
import { useState } from 'preact/hooks'
import { t } from '../../data/language.ts'
import type { ViewProps } from '../../shell/views.ts'
import { Segments } from '../../ui/controls.tsx'
import { Toolbar } from '../../ui/layout.tsx'
import { Health } from './health.tsx'
import { OldConversations } from './old-conversations.tsx'
import { Privacy } from './privacy.tsx'
import { Reflection } from './reflection.tsx'
import { Vault } from './vault.tsx'

const PARTS = { reflection: Reflection, old: OldConversations, privacy: Privacy, vault: Vault, health: Health }
type Part = keyof typeof PARTS

/** `params.part` chooses the part that it opens on. */
export default function Learning({ card, params }: ViewProps): JSX.Element {
  const [part, setPart] = useState(params.part && params.part in PARTS ? (params.part as Part) : 'reflection')
  const Shown = PARTS[part]
  const options = {
    reflection: t('整理', 'Status'),
    old: t('拾星 · 旧对话', 'Old chats'),
    privacy: t('隐私', 'Privacy'),
    vault: t('文件夹', 'Vault'),
    health: t('体检', 'Health'),
  }
  return (
    <>
      <Toolbar>
        <Segments label={t('学习', 'Learning')} value={part} options={options} onChange={setPart} />
      </Toolbar>
      <Shown card={card} />
    </>
  )
}
