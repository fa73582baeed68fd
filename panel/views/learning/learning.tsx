import { useState } from 'preact/hooks'
import { t } from '../../data/index.ts'
import type { ViewProps } from '../../shell/navigation.ts'
import { Segments } from '../../ui/index.ts'
import { Health } from '../health/health.tsx'
import { Privacy } from '../privacy/privacy.tsx'
import { Vault } from '../vault/vault.tsx'
import { OldConversations } from './old-conversations.tsx'
import { Reflection } from './reflection.tsx'

const PARTS = { reflection: Reflection, old: OldConversations, privacy: Privacy, vault: Vault, health: Health }

export default function Learning({ card }: ViewProps): JSX.Element {
  const [part, setPart] = useState<keyof typeof PARTS>('reflection')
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
      <Segments label={t('学习', 'Learning')} value={part} options={options} onChange={setPart} />

      <Shown card={card} />
    </>
  )
}
