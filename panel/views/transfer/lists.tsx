import type { JSX } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import { host, read } from '../../../src/client/host.ts'
import { formatTime, plural, synced, t, useData } from '../../data/index.ts'
import { Await, Button, confirm, Hint, IconButton, Section, Setting, toast } from '../../ui/index.ts'
import { type BackupInfo, findPeers, fromBackup, fromPeer, peers, undoImport } from './actions.ts'
import { startImport } from './start-import.ts'
import styles from './transfer.module.css'

const IMPORTS_AT_FIRST = 2

export function Peers(): JSX.Element | null {
  // The backups below say so when the host is down.
  useEffect(() => void findPeers().catch(() => {}), [])
  if (!peers.value?.length) return null
  return (
    <Section title={t('这台电脑上的其他记忆插件', 'Other memory plugins on this computer')}>
      {peers.value.map((peer) => {
        const about = (
          <>
            {peer.path ?? t('没找到它的数据，可以在上面手动选择。', 'Its data was not found; you can pick it above.')}
            {peer.removal && (
              <span class={styles.running}>
                {t(
                  '它还在运行，两个插件会各记各的。导入后可以用这条命令卸载它，再重启 DSH：',
                  'It is still running, so both plugins keep their own memories. After importing, remove it with this command and restart DSH:',
                )}
                <code>{peer.removal}</code>
              </span>
            )}
          </>
        )
        return (
          <Setting key={peer.id} label={peer.plugin} hint={about}>
            {peer.path && <Button onClick={() => startImport([fromPeer(peer)])}>{t('预览', 'Preview')}</Button>}
          </Setting>
        )
      })}
    </Section>
  )
}

async function askToUndo(id: string): Promise<void> {
  const isSure = await confirm({
    title: t('撤销这次导入？', 'Undo this import?'),
    body: t(
      '它添加的内容会移到回收站，它改动的会改回去。你之后自己做的修改不受影响；如果它添加了人物卡，整张卡都会进回收站。',
      'What it added goes to the trash, and what it changed goes back. Your own later edits stay. A card that it added goes to the trash whole.',
    ),
    action: t('撤销导入', 'Undo import'),
  })
  if (!isSure) return
  await undoImport(id)
  toast(t('已撤销', 'Undone'))
}

export function PastImports(): JSX.Element | null {
  const { data } = useData(() => read(host.imports.$get()), [])
  const [shown, setShown] = useState(IMPORTS_AT_FIRST)
  if (!data?.length) return null
  const more = shown < data.length && (
    <Button look="quiet" onClick={() => setShown(data.length)}>
      {t('显示全部', 'Show all')}
    </Button>
  )
  return (
    <Section title={t('最近的导入', 'Recent imports')} actions={more}>
      {data.slice(0, shown).map((past) => (
        <Setting
          key={past.id}
          label={past.mode === 'restore' ? t('从备份恢复', 'Restored from a backup') : past.name}
          hint={`${formatTime(past.at)} · ${t(`${past.size} 处改动`, plural(past.size, 'change'))}`}
        >
          <Button icon="undo" onClick={() => askToUndo(past.id)}>
            {t('撤销', 'Undo')}
          </Button>
        </Setting>
      ))}
    </Section>
  )
}

function describe({ reason, cards, records, damaged }: BackupInfo): string {
  const reasons: Record<BackupInfo['reason'], string> = {
    daily: t('每日备份', 'Daily'),
    manual: t('手动备份', 'Made by you'),
    replace: t('替换之前', 'Before a replace'),
    restore: t('恢复之前', 'Before a restore'),
    migration: t('升级之前', 'Before an upgrade'),
  }
  const holds = t(
    `${cards.length} 张卡，${records} 条内容`,
    `${plural(cards.length, 'card')}, ${plural(records, 'record')}`,
  )
  return `${reasons[reason]} · ${damaged ? t('已损坏', 'Damaged') : holds}`
}

export function Backups(): JSX.Element {
  const loaded = useData(() => read(host.backups.$get()), [])
  const make = (): Promise<unknown> => synced(() => host.backups.$post()).finally(loaded.reload)
  async function remove({ id, at }: BackupInfo): Promise<void> {
    const body = t(
      `${formatTime(at)} 的备份删除后就找不回来了。`,
      `The backup of ${formatTime(at)} can't be brought back.`,
    )
    const title = t('删除这份备份？', 'Delete this backup?')
    if (!(await confirm({ title, body, action: t('删除', 'Delete'), danger: true }))) return
    await host.backups[':id'].$delete({ param: { id } })
    loaded.reload()
  }
  const makeButton = (
    <Button busy={t('正在备份…', 'Backing up…')} onClick={make}>
      {t('现在备份', 'Back up now')}
    </Button>
  )
  return (
    <Section title={t('备份', 'Backups')} actions={makeButton}>
      <Hint>
        {t(
          '每天自动备份一次，保留最近七份；替换、恢复和升级之前也会备份。备份就在这台电脑上，想放到别处请用“导出全部”。',
          'One is made each day and the last seven are kept, as well as one before each replace, restore or upgrade. They stay on this computer; for a copy elsewhere, export everything.',
        )}
      </Hint>
      <Await loaded={loaded}>
        {(backups) =>
          backups.map((backup) => (
            <Setting key={backup.id} label={formatTime(backup.at)} hint={describe(backup)}>
              <Button disabled={backup.damaged} onClick={() => startImport([fromBackup(backup)])}>
                {t('恢复…', 'Restore…')}
              </Button>
              <IconButton icon="trash" label={t('删除', 'Delete')} onClick={() => remove(backup)} />
            </Setting>
          ))
        }
      </Await>
    </Section>
  )
}
