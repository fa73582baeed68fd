import type { JSX } from 'preact'
import { useEffect, useMemo, useState } from 'preact/hooks'
import { host, read } from '../../../src/client/host.ts'
import { newId } from '../../../src/core/ids.ts'
import { CHAT_APPS } from '../../../src/core/records/chat-apps.ts'
import { chooseCard } from '../../data/chosen-card.ts'
import { api, currentCard, reasonFor, refresh, t, useLoad } from '../../data/index.ts'
import { attempt, Badge, Banner, Button, Dialog, showLayer, toast } from '../../ui/index.ts'
import { findPeers, type ImportReply, type Source, undoImport } from './actions.ts'
import { ChatList, narrowed, tickedIn } from './chat-list.tsx'
import { showChatsImported } from './chats-imported.tsx'
import { type Choice, Choices, RestoreChoices } from './choices.tsx'
import { changesNothing, Preview } from './preview.tsx'
import styles from './transfer.module.css'

const AS_IT_IS: Choice = { card: '', mode: 'merge', settings: true, weaken: false }
const POLL_EVERY = 200

const formatName = (format: string): string =>
  ({
    ...CHAT_APPS,
    keepsake: t('念念存档', 'Keepsake archive'),
    'character-card': t('角色卡', 'Character card'),
    facts: t('记忆清单', 'List of facts'),
    diary: t('日记', 'Diary'),
    lorebook: t('世界书', 'Lorebook'),
  })[format] ?? format

const staged = host.imports.staged[':id']

/** Previews or commits the source that the host has staged. */
async function send(
  { staged: id }: ImportReply,
  choice: Choice,
  job: string,
  preview: boolean,
  chats?: string[],
): Promise<ImportReply> {
  const flags = { settings: String(choice.settings), weaken: String(choice.weaken), preview: String(preview) }
  const request = { param: { id: id ?? '' }, query: { ...choice, ...flags, job } }
  await api.sync()
  return read(chats ? staged.chats.$post({ ...request, json: { chats } }) : staged.$post(request))
}

/** Where a source that holds no card goes, unless the user says otherwise. `shown` is the card whose view it came from. */
function usualCard(
  { format, chats, holder, namesakes, targets }: ImportReply,
  shown: string | undefined,
): string | undefined {
  if (chats && targets.length > 1) return undefined
  // A SillyTavern log names its character. Other chats, like lore, are of no use without one to know them.
  if (format === 'sillytavern') return holder ?? shown ?? namesakes[0]
  return (
    holder ?? shown ?? (['lorebook', 'facts', 'diary'].includes(format) || chats ? currentCard.peek()?.id : undefined)
  )
}

function Progress({ job, isSaving }: { job: string; isSaving: boolean }): JSX.Element {
  const { data, reload } = useLoad(() => read(host.imports.progress.$get({ query: { job } })), [])
  useEffect(() => {
    const timer = setInterval(reload, POLL_EVERY)
    return () => clearInterval(timer)
  }, [])
  const stages = {
    reading: t('正在读取…', 'Reading…'),
    checking: t('正在逐条检查…', 'Checking each record…'),
    'backing-up': t('正在先做备份…', 'Backing up first…'),
    saving: t('正在保存…', 'Saving…'),
  }
  const words = stages[data?.stage ?? (isSaving ? 'saving' : 'reading')]
  return (
    <Banner>
      {words}
      <progress aria-label={words} value={data?.fraction || undefined} />
    </Banner>
  )
}

interface ImportProps {
  source: Source
  card: string | undefined
  /** How many more sources wait behind this one. */
  waiting: number
  onNext: () => void
  onClose: () => void
}

function ImportDialog({ source, card, waiting, onNext, onClose }: ImportProps): JSX.Element {
  const job = useMemo(newId, [])
  const asItIs = useMemo(() => api.sync().then(() => source.send({ job, stage: '1' })), [])
  // Should this fail, the host drops it after a while.
  const abandon = (): void =>
    void asItIs.then(({ staged: id }) => staged.$delete({ param: { id: id ?? '' } })).catch(() => {})
  useEffect(() => abandon, [])
  const isBackup = source.from === 'backup'
  const [chosen, setChosen] = useState<Choice>()
  const [unticked, setUnticked] = useState(new Set<string>())
  const [saving, setSaving] = useState({ isRunning: false, error: '' })
  const { data, error } = useLoad(async () => {
    const first = await asItIs
    const usual = usualCard(first, card)
    const choice =
      chosen ?? (first.holds === 'no-card' && usual ? { ...AS_IT_IS, card: usual, settings: false } : AS_IT_IS)
    return { first, choice, chosen, reply: choice === AS_IT_IS ? first : await send(first, choice, job, true) }
  }, [chosen])
  const choice = chosen ?? data?.choice ?? AS_IT_IS
  const isCurrent = data !== undefined && data.chosen === chosen
  const reply = data && narrowed(data.reply, unticked)
  const chats = reply?.chats && tickedIn(reply, unticked).map(({ id }) => id)
  const isIdle = !reply || changesNothing(reply) || (reply.holds === 'no-card' && chats?.length === 0)

  async function commit(): Promise<void> {
    setSaving({ isRunning: true, error: '' })
    try {
      const result = await send(await asItIs, choice, job, false, chats)
      const { undo } = result
      // Not waited for: a large import takes a while to arrive, and the shell shows how far it has come.
      attempt(() => api.sync())
      const talkedTo = result.chats?.find(({ added }) => added > 0)?.card
      const shown = talkedTo ?? result.offered
      if (shown) chooseCard(shown)
      if (source.from === 'peer') await findPeers()
      refresh()
      source.onImported?.()
      onNext()
      const news = isBackup ? t('已恢复', 'Restored') : t(`已导入 ${source.name}`, `Imported ${source.name}`)
      if (talkedTo && waiting === 0) showChatsImported(result)
      else toast(news, undo ? () => undoImport(undo) : undefined)
    } catch (failure) {
      setSaving({ isRunning: false, error: reasonFor(failure) })
    }
  }

  const action = choice.mode === 'replace' ? t('替换', 'Replace') : t('导入', 'Import')
  const footer = (
    <>
      <Button disabled={saving.isRunning} onClick={onNext}>
        {waiting > 0 ? t(`跳过（还有 ${waiting} 个）`, `Skip (${waiting} more)`) : t('取消', 'Cancel')}
      </Button>
      <Button
        look={choice.mode === 'replace' ? 'danger' : 'primary'}
        disabled={!isCurrent || saving.isRunning || isIdle}
        onClick={commit}
      >
        {isBackup ? t('恢复', 'Restore') : action}
      </Button>
    </>
  )
  const Options = isBackup ? RestoreChoices : Choices
  const title = isBackup ? t('恢复备份', 'Restore a backup') : t('导入', 'Import')
  return (
    <Dialog
      title={title}
      size={chats ? 'large' : 'small'}
      footer={footer}
      onClose={() => saving.isRunning || onClose()}
    >
      <p class={styles.source}>
        {source.name} {data && source.from === 'file' && <Badge accent>{formatName(data.first.format)}</Badge>}
      </p>
      {(error || saving.error) && <Banner problem>{error || saving.error}</Banner>}
      {(saving.isRunning || (!data && !error)) && <Progress job={job} isSaving={saving.isRunning} />}
      {data && reply && !saving.isRunning && (
        <>
          <Options asItIs={data.first} choice={choice} onChange={setChosen} />
          <div class={styles.preview} aria-busy={!isCurrent}>
            {chats && <ChatList reply={data.reply} unticked={unticked} onChange={setUnticked} />}
            <Preview reply={reply} choice={choice} onChange={setChosen} />
          </div>
        </>
      )}
    </Dialog>
  )
}

export function showImport([source, ...rest]: Source[], card: string | undefined): void {
  if (!source) return
  showLayer((close) => {
    const next = (): void => {
      close()
      showImport(rest, card)
    }
    return <ImportDialog source={source} card={card} waiting={rest.length} onNext={next} onClose={close} />
  })
}
