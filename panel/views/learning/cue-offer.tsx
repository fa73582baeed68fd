import { host, read } from '../../../src/client/host.ts'
import { plural, t, useLoad, usePulse } from '../../data/index.ts'
import { Banner, Button, toast } from '../../ui/index.ts'

const route = host.cards[':id'].cues

/** An import may bring thousands of memories, so the calls for their cues wait for the user's word. */
export function CueOffer({ card: id }: { card: string }): JSX.Element | null {
  const { data, reload } = useLoad(() => read(route.$get({ param: { id } })), [id], usePulse())
  if (!data?.memories) return null
  async function agree(): Promise<void> {
    await route.$post({ param: { id } })
    reload()
    toast(t('好，会在后台慢慢补上', 'They will be added in the background'))
  }
  return (
    <Banner actions={<Button onClick={agree}>{t('补上线索', 'Add cues')}</Button>}>
      {t(
        `有 ${data.memories} 条导入的记忆还没有线索，换个说法就不容易想起。补上要调用模型 ${data.calls} 次，算在每天的次数里。`,
        `${plural(data.memories, 'imported memory', 'imported memories')} without cues may be missed when you use other words. Adding them takes ${plural(data.calls, 'model call')}, within the daily limit.`,
      )}
    </Banner>
  )
}
