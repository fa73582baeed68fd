import type { JSX } from 'preact'
import { useEffect } from 'preact/hooks'
import { host } from '../../../src/client/host.ts'
import type { Card, Kind } from '../../../src/core/records/schema.ts'
import { t } from '../../data/index.ts'
import { navigate, route } from '../../shell/navigation.ts'
import { Banner, Button, IconButton, type MenuItem, pickFiles, showMenu } from '../../ui/index.ts'
import { download, findPeers, fromPeer, type Peer, peers } from './actions.ts'
import { fromFiles } from './folders.ts'
import { startBringing, startImport } from './start-import.ts'

export function cardExports({ id: card }: Card): MenuItem[] {
  const shared = (label: string, hint: string, format: string): MenuItem => ({
    label,
    hint,
    run: () => download({ card, format }),
  })
  return [
    {
      label: t('整张卡', 'The whole card'),
      hint: t('连同记忆、日记和文件，留给自己', 'With memories, diary and files, for yourself'),
      run: () => download({ card }),
    },
    {
      label: t('只要人设', 'The character only'),
      hint: t('条目和权重，念念的格式', "Entries and weights, in Keepsake's format"),
      run: () => download({ card, kind: 'card' }),
    },
    'divider',
    shared(
      t('角色卡图片（PNG）', 'Character card (PNG)'),
      t('用来分享，不含记忆、日记和你的信息', 'For sharing: no memories, diary or details of you'),
      'png',
    ),
    shared('CHARX', t('适合 RisuAI，带表情包', 'For RisuAI, with stickers'), 'charx'),
    shared('JSON V3', t('适合 SillyTavern 等，带图片', 'For SillyTavern and others, with pictures'), 'v3'),
    shared('JSON V2', t('适合较旧的软件，不带图片', 'For older apps, without pictures'), 'v2'),
  ]
}

/** Import and export for one kind of a card's records or, with no kind or the kind `card`, for the card itself. */
export function TransferButtons({ card, kind = 'card' }: { card: Card; kind?: Kind }): JSX.Element {
  const pick = async (): Promise<void> => startImport(await fromFiles(await pickFiles({ multiple: true })), card.id)
  return (
    <>
      {kind === 'memory' && (
        <IconButton
          icon="copy"
          label={t('粘贴一批记忆', 'Paste a list')}
          onClick={() => startBringing('text', card.id)}
        />
      )}
      <IconButton icon="upload" label={t('导入', 'Import')} onClick={pick} />
      <IconButton
        icon="download"
        label={t('导出', 'Export')}
        aria-haspopup={kind === 'card' ? 'menu' : undefined}
        onClick={({ currentTarget }) =>
          kind === 'card' ? showMenu(currentTarget, cardExports(card)) : download({ card: card.id, kind })
        }
      />
    </>
  )
}

async function decline(offered: Peer[]): Promise<void> {
  for (const { id } of offered) await host.peers[':id'].decline.$post({ param: { id } })
  await findPeers()
}

/** Offers the data of other memory plugins, until the user has taken it or said no. */
export function PeerOffer(): JSX.Element | null {
  // With the host down there is simply no offer.
  useEffect(() => void (peers.peek() ?? findPeers().catch(() => {})), [])
  const offered = peers.value?.filter(({ path, answered }) => path && !answered) ?? []
  const [first] = offered
  if (!first || route.value.view === 'transfer') return null
  const names = [...new Set(offered.map(({ plugin }) => plugin))].join(t('、', ', '))
  const look = (): unknown =>
    offered.length === 1 && !first.removal ? startImport([fromPeer(first)]) : navigate('transfer')
  const actions = (
    <>
      <Button look="quiet" onClick={() => decline(offered)}>
        {t('不用了', 'No thanks')}
      </Button>
      <Button onClick={look}>{t('看一看', 'Take a look')}</Button>
    </>
  )
  return (
    <Banner actions={actions}>
      {t(
        `在这台电脑上找到了 ${names} 的数据，可以搬到念念来。原来的文件不会被改动。`,
        `Data from ${names} is on this computer and can move in. Its own files stay as they are.`,
      )}
    </Banner>
  )
}
